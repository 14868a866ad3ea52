import { entityFields, entityKindOf, type EntityKind } from '@guardianx/contracts';

export interface Entity {
  kind: EntityKind;
  value: string;
}

export const isNamedBy = ({ kind, value }: Entity, field: string, text: string): boolean =>
  entityKindOf(field) === kind && text.toLowerCase() === value.toLowerCase();

export const namingFields: string[] = Object.values(entityFields).flat();
