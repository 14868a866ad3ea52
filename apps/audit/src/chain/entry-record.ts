import type { AuditLog } from '@guardianx/contracts';
import type { Collection, Db } from 'mongodb';
import { z } from 'zod';

export const entryRecordSchema = z.object({
  /** Its place in the chain. Being the key, it is one that two replicas cannot both take. */
  _id: z.int().min(1),
  v: z.literal(1),
  id: z.string(),
  event_type: z.string(),
  user_id: z.string().nullable(),
  actor: z.string().nullable(),
  ip_address: z.string(),
  user_agent: z.string(),
  outcome: z.enum(['success', 'failure']),
  /** JSON, which unlike BSON takes any key and comes back byte for byte. */
  details: z.string(),
  created_at: z.date(),
  /** Names the key that made the hashes. */
  key: z.string(),
  /** Of the fields above but `_id`. With it, an entry that was moved can be told from a changed one. */
  digest: z.string(),
  /** The hash of the entry before. Empty for the first that a key made. */
  previous: z.string(),
  hash: z.string(),
});
export type EntryRecord = z.infer<typeof entryRecordSchema>;

/** What a minority has may yet be rolled back, and must never become the head. */
export const entriesOf = (db: Db): Collection<EntryRecord> =>
  db.collection('entries', { readConcern: { level: 'majority' } });

export async function createEntryIndexes(db: Db): Promise<void> {
  const newestFirst = { created_at: -1, _id: -1 } as const;
  await entriesOf(db).createIndexes([
    { key: { id: 1 }, unique: true },
    { key: newestFirst },
    { key: { event_type: 1, ...newestFirst } },
    { key: { user_id: 1, ...newestFirst } },
    { key: { actor: 1, ...newestFirst } },
    { key: { ip_address: 1, ...newestFirst } },
  ]);
}

function detailsOf(text: string): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text));
  } catch {
    return { unreadable: text };
  }
}

const { shape } = entryRecordSchema;

/** One record that has been tampered with must not hide the page that it is on. */
const readableSchema = z.object({
  _id: z.number().catch(0),
  id: shape.id.catch(''),
  event_type: shape.event_type.catch('unreadable'),
  user_id: shape.user_id.catch(null),
  actor: shape.actor.catch(null),
  ip_address: shape.ip_address.catch(''),
  user_agent: shape.user_agent.catch(''),
  outcome: shape.outcome.catch('failure'),
  details: shape.details.catch(''),
  created_at: shape.created_at.catch(new Date(0)),
});

export function toLog(record: unknown): AuditLog {
  const { _id, details, created_at, ...rest } = readableSchema.parse(record);
  return {
    sequence: _id,
    ...rest,
    event_details: detailsOf(details),
    created_at: created_at.toISOString(),
  };
}
