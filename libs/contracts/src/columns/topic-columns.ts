import type { SecurityEvent, Severity } from '../event';
import { restore, shorten, type Shortened } from './dictionary';
import { fromEventColumns, toEventColumns, type EventColumns } from './event-columns';
import type { RecordColumns } from './record-columns';
import { restoreIds, shortenIds, type ShortIds } from './short-ids';

type ShortRecords = Omit<RecordColumns, 'values'> & { values: Shortened<unknown>[] };

interface ShortColumns {
  ids: ShortIds;
  categories: Shortened<string | null>;
  severities: Shortened<Severity>;
  metadata: ShortRecords;
  details: ShortRecords;
  fields: ShortRecords;
}

/** Events on a topic. Three stages parse them, so what repeats is taken out. Plain columns are valid too. */
export type TopicColumns = Omit<EventColumns, keyof ShortColumns> & ShortColumns;

const shortenRecords = (it: RecordColumns) => ({ ...it, values: it.values.map(shorten) });
const restoreRecords = (it: ShortRecords) => ({ ...it, values: it.values.map(restore) });

export function toTopicColumns(events: SecurityEvent[]): TopicColumns {
  const columns = toEventColumns(events);
  return {
    ...columns,
    ids: shortenIds(columns.ids),
    categories: shorten(columns.categories),
    severities: shorten(columns.severities),
    metadata: shortenRecords(columns.metadata),
    details: shortenRecords(columns.details),
    fields: shortenRecords(columns.fields),
  };
}

export const fromTopicColumns = (columns: TopicColumns): SecurityEvent[] =>
  fromEventColumns({
    ...columns,
    ids: restoreIds(columns.ids),
    categories: restore(columns.categories),
    severities: restore(columns.severities),
    metadata: restoreRecords(columns.metadata),
    details: restoreRecords(columns.details),
    fields: restoreRecords(columns.fields),
  });
