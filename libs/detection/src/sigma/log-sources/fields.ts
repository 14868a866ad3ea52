import type { LogSource, SecurityEvent } from '@guardianx/contracts';
import type { Field } from '../../matcher/expression';
import { fieldReader } from '../../predicates/field';
import { scopeOf } from './kinds';

export interface SigmaField extends Field {
  leftOut: (event: SecurityEvent) => 'empty' | 'null' | 'other' | undefined;
}

export function fieldsOf(logsource: LogSource | undefined): (name: string) => SigmaField {
  const scope = scopeOf(logsource);
  const header: Record<string, string> = {
    EventID: 'winlog.event_id',
    Provider_Name: 'winlog.provider_name',
  };
  return (name) => {
    const readers = [name, header[name] ?? `winlog.event_data.${name}`].map(fieldReader);
    return {
      key: `${scope?.key}:${name}`,
      read: (event) => readers[0]?.(event) ?? readers[1]?.(event),
      leftOut: () => undefined,
    };
  };
}
