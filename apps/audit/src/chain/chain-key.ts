import type { AuditEntry } from '@guardianx/contracts';
import { deriveKey } from '@guardianx/credentials';
import { createHmac } from 'node:crypto';
import { entryRecordSchema, type EntryRecord } from './entry-record';

type Content = Omit<EntryRecord, '_id' | 'digest' | 'previous' | 'hash'>;

export type Judgement =
  { verdict: 'genuine'; record: EntryRecord } | { verdict: 'moved' | 'false'; record?: undefined };

/** As MongoDB will give it back: half a surrogate pair does not survive UTF-8. */
const storable = (text: string) => Buffer.from(text).toString();

/** Makes and checks the keyed hashes. Without the secret, nobody can do either. */
export class ChainKey {
  readonly id: string;
  private readonly key: Buffer;

  constructor(secret: string) {
    this.key = deriveKey(secret, 'audit-chain');
    this.id = this.mac(['key']).slice(0, 12);
  }

  link(entry: AuditEntry, sequence: number, previous: string): EntryRecord {
    const content: Content = {
      v: 1,
      id: storable(entry.id),
      event_type: storable(entry.event_type),
      user_id: entry.user_id && storable(entry.user_id),
      actor: entry.actor && storable(entry.actor),
      ip_address: storable(entry.ip_address),
      user_agent: storable(entry.user_agent),
      outcome: entry.outcome,
      details: JSON.stringify(entry.event_details),
      created_at: new Date(entry.created_at),
      key: this.id,
    };
    const place = { _id: sequence, digest: this.digestOf(content), previous };
    return { ...content, ...place, hash: this.hashOf(place) };
  }

  judge(stored: unknown): Judgement {
    const { data: record } = entryRecordSchema.safeParse(stored);
    if (!record || record.digest !== this.digestOf(record)) return { verdict: 'false' };
    return record.hash === this.hashOf(record)
      ? { verdict: 'genuine', record }
      : { verdict: 'moved' };
  }

  private digestOf(it: Content): string {
    const who = [it.user_id, it.actor, it.ip_address, it.user_agent];
    const what = [it.event_type, it.outcome, it.details, it.created_at.getTime()];
    return this.mac(['entry', it.v, it.key, it.id, ...who, ...what]);
  }

  private hashOf({ _id, previous, digest }: Pick<EntryRecord, '_id' | 'previous' | 'digest'>) {
    return this.mac(['link', _id, previous, digest]);
  }

  /** A flat JSON array has one spelling, and no value can run into the next. */
  private mac(values: (string | number | null)[]): string {
    return createHmac('sha256', this.key).update(JSON.stringify(values)).digest('base64url');
  }
}
