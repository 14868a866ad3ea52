import type { AuditEntry, AuditVerification } from '@guardianx/contracts';
import { Config, isDuplicateKey } from '@guardianx/platform';
import { BadRequestException, Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { ChainKey } from './chain-key';
import { createEntryIndexes, entriesOf, type EntryRecord } from './entry-record';
import { HeadStore, type Head } from './head-store';
import { verifyChain } from './verify-chain';

const batchSize = 500;
const attempts = 20;

const headAt = ({ _id, hash }: EntryRecord): Head => ({ sequence: _id, hash });

/** The chain's own word on a break in what it can prove. */
function notice(type: string, after: number): AuditEntry {
  Logger.warn(`${type}: docs/audit.md says what this means`, 'Audit');
  return {
    id: `${type}/${after}`,
    event_type: type,
    user_id: null,
    actor: null,
    ip_address: '',
    user_agent: '',
    outcome: 'failure',
    event_details: { last_entry: after },
    created_at: new Date().toISOString(),
  };
}

@Injectable()
export class Chain implements OnModuleInit {
  private readonly key: ChainKey;
  private readonly entries: Collection<EntryRecord>;

  constructor(
    private readonly db: Db,
    private readonly heads: HeadStore,
    config: Config,
  ) {
    this.key = new ChainKey(config.secret);
    this.entries = entriesOf(db);
  }

  onModuleInit(): Promise<void> {
    return createEntryIndexes(this.db);
  }

  /** Adds those that it does not hold yet, and gives the head. Any number may call it at once. */
  async append(entries: AuditEntry[]): Promise<Head> {
    for (let attempt = 1; ; attempt++) {
      try {
        const head = (await this.heads.read()) ?? (await this.findHead());
        return await this.extend(head, entries);
      } catch (error) {
        // Another replica took the place, or the entry.
        if (!isDuplicateKey(error) || attempt === attempts) throw error;
      }
    }
  }

  async verify(from = 1): Promise<AuditVerification> {
    const head = await this.append([]);
    // Just past the head is how to look past the loss of the last entries. Further is a mistake.
    if (from > head.sequence + 1)
      throw new BadRequestException(`There is no entry ${from}: the last is ${head.sequence}`);
    const oldest = await this.entries.findOne({ key: this.key.id }, { sort: { _id: 1 } });
    // Only the key's holder can have begun a chain after other entries.
    const { record: first } = this.key.judge(oldest);
    const start = Math.max(from, first?.previous === '' ? first._id : 1);
    const stored = this.entries.find({}, { sort: { _id: 1 }, batchSize });
    return verifyChain(this.key, stored, head, start);
  }

  /** It goes on from the head, not from what MongoDB has left, so a removal leaves a lasting gap. */
  private async extend(head: Head, entries: AuditEntry[]): Promise<Head> {
    const fresh = await this.unheldAmong(entries);
    const { last, taken } = await this.lookPast(head);
    let tip = last;
    const records = fresh.map((entry) => {
      let sequence = tip.sequence + 1;
      while (taken.has(sequence)) sequence++;
      const record = this.key.link(entry, sequence, tip.hash);
      tip = headAt(record);
      return record;
    });
    // In order, and stopping at a place that is taken, so what gets in is always a whole chain.
    if (records.length > 0) await this.entries.insertMany(records, { ordered: true });
    if (tip.sequence > head.sequence) await this.heads.write(tip);
    return tip;
  }

  private async unheldAmong(entries: AuditEntry[]): Promise<AuditEntry[]> {
    const byId = new Map(entries.map((entry) => [entry.id, entry]));
    for (const id of await this.entries.distinct('id', { id: { $in: [...byId.keys()] } }))
      byId.delete(id);
    return [...byId.values()];
  }

  /** Past the head lie entries whose head is not published yet, and any that were planted. */
  private async lookPast(head: Head): Promise<{ last: Head; taken: Set<number> }> {
    let last = head;
    const taken = new Set<number>();
    const past = this.entries.find(
      { _id: { $gt: head.sequence } },
      { sort: { _id: 1 }, batchSize },
    );
    for await (const stored of past) {
      const { record } = this.key.judge(stored);
      if (record) last = headAt(record);
      else taken.add(stored._id);
    }
    return { last, taken };
  }

  /** Kafka has no head for this secret: at the first start, under a new secret, or after a loss. */
  private async findHead(): Promise<Head> {
    const newest = { sort: { _id: -1 } } as const;
    const { record: own } = this.key.judge(
      await this.entries.findOne({ key: this.key.id }, newest),
    );
    const last = await this.entries.findOne({ _id: { $gte: 1, $lt: 2 ** 48 } }, newest);
    // Those may be the work of a replica that has got ahead of this one.
    const published = await this.heads.read();
    if (published) return published;

    if (own?.event_type === 'audit_secret_changed') {
      // The chain has only just begun, and its first head is on its way or was cut short.
      await this.heads.write(headAt(own));
      return headAt(own);
    }
    if (own) return this.extend(headAt(own), [notice('audit_head_lost', own._id)]);
    const head = { sequence: Math.floor(last?._id ?? 0), hash: '' };
    if (last) return this.extend(head, [notice('audit_secret_changed', head.sequence)]);
    await this.heads.write(head);
    return head;
  }
}
