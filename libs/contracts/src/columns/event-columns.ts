import type { Fields, Format, SecurityEvent, Severity } from '../event';
import { fromColumns, toColumns, type RecordColumns } from './record-columns';

// Events in bulk are kept as columns, on topics and in MongoDB alike. That is less than half the
// JSON of the events themselves. These shapes are stored, so a change needs new versions of both.

/** Each value, and how many rows in succession have it. */
type Runs<T> = [value: T, rows: number][];

export interface TextColumns {
  rawLogs: string[];
  /** Most messages are the tail of their raw log, and are kept as the place where they start. */
  messages: (string | number)[];
}

export interface StructureColumns {
  ids: string[];
  receivedAt: Runs<string>;
  formats: Runs<Format>;
  metadata: RecordColumns;
  details: RecordColumns;
  fields: RecordColumns;
}

export interface EventColumns extends TextColumns, StructureColumns {
  timestamps: string[];
  sources: Runs<string>;
  sourceTypes: Runs<string>;
  categories: (string | null)[];
  severities: Severity[];
}

/** The parts of an event that lie in neither its text nor its structure. */
export type EventLabels = Pick<
  SecurityEvent,
  'timestamp' | 'source' | 'sourceType' | 'category' | 'severity'
>;

function toRuns<T>(values: T[]): Runs<T> {
  const runs: Runs<T> = [];
  for (const value of values) {
    const last = runs.at(-1);
    if (last && Object.is(last[0], value)) last[1]++;
    else runs.push([value, 1]);
  }
  return runs;
}

export function fromRuns<T>(runs: Runs<T>): T[] {
  const values: T[] = [];
  for (const [value, rows] of runs) for (let row = 0; row < rows; row++) values.push(value);
  return values;
}

export function cell<T>(column: T[], row: number): T {
  const value = column[row];
  if (value === undefined) throw new RangeError(`A column has no row ${row}`);
  return value;
}

export function textColumnsOf(events: SecurityEvent[]): TextColumns {
  return {
    rawLogs: events.map(({ rawLog }) => rawLog),
    messages: events.map(({ rawLog, message }) =>
      rawLog.endsWith(message) ? rawLog.length - message.length : message,
    ),
  };
}

export function structureColumnsOf(events: SecurityEvent[]): StructureColumns {
  return {
    ids: events.map(({ id }) => id),
    receivedAt: toRuns(events.map(({ receivedAt }) => receivedAt)),
    formats: toRuns(events.map(({ format }) => format)),
    metadata: toColumns(events.map(({ metadata }) => metadata)),
    details: toColumns(events.map(({ details }) => details)),
    fields: toColumns(events.map(({ fields }) => fields)),
  };
}

/** Gives the function that builds a row's event. With no `structure`, those parts of it are empty. */
export function eventBuilder(
  { rawLogs, messages }: TextColumns,
  structure: StructureColumns | undefined,
): (row: number, labels: EventLabels) => SecurityEvent {
  const receivedAt = structure ? fromRuns(structure.receivedAt) : [];
  const formats = structure ? fromRuns(structure.formats) : [];
  const metadata = structure ? fromColumns(structure.metadata) : [];
  const details = structure ? fromColumns(structure.details) : [];
  const fields = structure ? (fromColumns(structure.fields) as Fields[]) : [];

  return (row, { timestamp, source, sourceType, category, severity }) => {
    const rawLog = cell(rawLogs, row);
    const message = cell(messages, row);
    return {
      id: structure?.ids[row] ?? '',
      timestamp,
      receivedAt: receivedAt[row] ?? '',
      source,
      sourceType,
      category,
      severity,
      message: typeof message === 'number' ? rawLog.slice(message) : message,
      status: 'active',
      format: formats[row] ?? 'raw',
      rawLog,
      metadata: metadata[row] ?? {},
      details: details[row] ?? {},
      fields: fields[row] ?? {},
    };
  };
}

export function toEventColumns(events: SecurityEvent[]): EventColumns {
  return {
    timestamps: events.map(({ timestamp }) => timestamp),
    sources: toRuns(events.map(({ source }) => source)),
    sourceTypes: toRuns(events.map(({ sourceType }) => sourceType)),
    categories: events.map(({ category }) => category ?? null),
    severities: events.map(({ severity }) => severity),
    ...textColumnsOf(events),
    ...structureColumnsOf(events),
  };
}

export function fromEventColumns(columns: EventColumns): SecurityEvent[] {
  const build = eventBuilder(columns, columns);
  const [sources, sourceTypes] = [fromRuns(columns.sources), fromRuns(columns.sourceTypes)];
  return columns.timestamps.map((timestamp, row) =>
    build(row, {
      timestamp,
      source: cell(sources, row),
      sourceType: cell(sourceTypes, row),
      category: columns.categories[row] ?? undefined,
      severity: cell(columns.severities, row),
    }),
  );
}
