import {
  familySettings,
  integrationKinds,
  type Integration,
  type IntegrationKind,
} from '@guardianx/contracts';
import { formatValue } from '../../ui/format';
import { fieldsOf } from './setting-fields';

/** What is typed in each field. Null is a saved secret that is to be removed. */
export type Draft = Record<string, string | null | undefined>;

function defaultsOf(kind: IntegrationKind): Record<string, unknown> {
  const { label, family } = integrationKinds[kind];
  const schema = familySettings[family];
  const choices = 'options' in schema ? schema.options : [schema];
  const own = choices.find(({ shape }) => shape.kind.value === kind);
  return { name: label, pollingInterval: own?.shape.pollingInterval.parse(undefined) };
}

export function draftOf(kind: IntegrationKind, saved?: Integration): Draft {
  const values = saved?.settings ?? defaultsOf(kind);
  return Object.fromEntries(
    fieldsOf(kind).map(({ name }) => [name, formatValue(values[name] ?? '')]),
  );
}

/** An empty field is left out of new settings, and removed from saved ones unless it is a secret. */
export function valuesOf(
  kind: IntegrationKind,
  draft: Draft,
  isSaved: boolean,
): Record<string, unknown> {
  const { secrets } = integrationKinds[kind];
  const entries = fieldsOf(kind).flatMap(({ name, input }): [string, unknown][] => {
    const text = draft[name];
    if (text?.trim()) return [[name, input === 'number' ? Number(text) : text]];
    return isSaved && (text === null || !secrets.includes(name)) ? [[name, null]] : [];
  });
  return { kind, ...Object.fromEntries(entries) };
}
