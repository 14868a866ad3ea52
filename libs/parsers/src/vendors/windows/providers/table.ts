import type { Severity } from '@guardianx/contracts';
import type { Reading } from '../../../reading';
import type { Class, Kind, Outcome } from '../../meaning';

/** An event's data by name, without what is empty or `-`. */
export type Data = ReadonlyMap<string, string>;

/** The field that each name of data fills. Where two fill one field, the later wins. */
export type Names = Record<string, string>;

/** What a family of events has in common. */
interface Family {
  kind: Kind;
  /** The product's category, where it is not the kind's own. */
  category?: string;
  names?: Names;
  /** The fields, or names of data, that a composed message ends with. `a|b` is `b` if no `a`. */
  about?: string[];
  outcome?: Outcome;
  failureSeverity?: Severity;
  /** For what depends on a value. */
  refine?: (data: Data, reading: Reading) => void;
}

/** An `event.action`, an `event.type`, a severity, and names beyond the family's. */
type Row = [action: string, type: string, severity?: Severity, names?: Names];

export interface EventKind extends Omit<Family, 'kind' | 'names' | 'about'> {
  class: Class;
  action: string;
  title: string;
  severity: Severity;
  names: [name: string, field: string][];
  about: string[][];
}

export type Table = [id: number, kind: EventKind][];

const properNames = /kerberos|powershell|windows|dns|wmi|ntlm|sid\b/g;
const spellings: Record<string, string> = {
  kerberos: 'Kerberos',
  powershell: 'PowerShell',
  windows: 'Windows',
};

function titleOf(action: string): string {
  const words = action
    .replaceAll('_', ' ')
    .replace(properNames, (word) => spellings[word] ?? word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Rows by event id. A key may list several ids, with spaces between them. */
export function family({ kind, ...common }: Family, rows: Record<string, Row>): Table {
  return Object.entries(rows).flatMap(([ids, [action, type, severity, names]]) => {
    const eventKind: EventKind = {
      ...common,
      class: [kind, type],
      action,
      title: titleOf(action),
      severity: severity ?? 'informational',
      names: Object.entries({ ...common.names, ...names }),
      about: common.about?.map((choices) => choices.split('|')) ?? [],
    };
    return ids.split(' ').map((id): Table[number] => [Number(id), eventKind]);
  });
}
