import { portionsOf } from '@guardianx/contracts';
import type { CollectedRecord, LogOptions, Skip, Sync } from '../connector';
import type { LogPublisher } from '../logs/log-publisher';
import type { SeenRecords } from './seen-records';
import type { StreamStates } from './stream-states';

export interface Stores {
  states: StreamStates;
  seen: SeenRecords;
  logs: LogPublisher;
}

/** Longer than any service keeps a record. */
const skipDays = 100;

export class StreamSync implements Sync {
  constructor(
    private readonly stores: Stores,
    readonly integration: Sync['integration'],
    private readonly stream: string,
    public cursor: unknown,
    readonly signal: AbortSignal,
  ) {}

  async saveCursor(cursor: unknown): Promise<void> {
    await this.stores.states.saveCursor(this.integration.id, this.stream, cursor);
    this.cursor = cursor;
  }

  async storeLogs(
    records: CollectedRecord[],
    { rememberDays, ...options }: LogOptions,
  ): Promise<void> {
    const envelope = { ...options, integration: this.integration.name };
    for (const portion of portionsOf(records, () => 1, 1000)) {
      this.signal.throwIfAborted();
      const fresh = await this.unseen(portion);
      // A crash between these two sends them again, and the pipeline's ledger drops them.
      const { rejected } = await this.stores.logs.publish(envelope, fresh);
      await this.remember(fresh, rememberDays);
      await this.countStored(fresh.length - rejected.length);
      await this.countSkipped(rejected.length, rejected[0] ?? '');
    }
  }

  unseen<T extends { identity: string }>(items: T[]): Promise<T[]> {
    return this.stores.seen.unseen(this.integration.id, items);
  }

  remember(items: { identity: string }[], days?: number): Promise<void> {
    return this.stores.seen.remember(this.integration.id, items, days);
  }

  async countStored(stored: number): Promise<void> {
    if (stored > 0)
      await this.stores.states.report(this.integration.id, this.stream, {}, { stored });
  }

  async countSkipped(skipped: number, lastSkip: string): Promise<void> {
    if (skipped === 0) return;
    await this.stores.states.report(this.integration.id, this.stream, { lastSkip }, { skipped });
  }

  async skipOnce(skips: Skip[]): Promise<void> {
    const own = skips.map((it) => ({ ...it, identity: `skip/${this.stream}/${it.identity}` }));
    const fresh = await this.unseen(own);
    await this.remember(fresh, skipDays);
    await this.countSkipped(fresh.length, fresh.at(-1)?.reason ?? '');
  }
}
