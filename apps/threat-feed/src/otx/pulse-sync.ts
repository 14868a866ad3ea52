import { dayMs, hourMs, type Sync } from '@guardianx/collection';
import { OutboundError } from '@guardianx/platform';
import { z } from 'zod';
import { digestOf, readEach } from '../feeds/skip-once';
import { tryEach } from '../feeds/try-each';
import type { PulseStore } from '../pulses/pulse-store';
import { subscribedSince, type OtxApi } from './otx-api';
import { readPulse, readPulseIndicator } from './read-pulse';

export const overlapMs = hourMs;

const cursorSchema = z.object({
  v: z.literal(1),
  historyDays: z.number(),
  since: z.number(),
  /** A read that is under way: when it began, and the last page that it has stored. */
  pass: z.object({ startedAt: z.number(), link: z.string() }).optional(),
});

/** One attempt to bring an account's pulses up to date. */
export class PulseSync {
  constructor(
    private readonly api: OtxApi,
    private readonly pulses: PulseStore,
    private readonly historyDays: number,
    private readonly sync: Sync,
  ) {}

  /** OTX may fail more often than a long first read takes, so a read goes on from its last page. */
  async readChanged(): Promise<void> {
    const { sync, historyDays } = this;
    const saved = cursorSchema.optional().parse(sync.cursor);
    const { since, pass } =
      saved && saved.historyDays >= historyDays ? saved : { since: this.horizon, pass: undefined };
    const cursor = { v: 1, historyDays, since };
    const startedAt = pass?.startedAt ?? Date.now();
    // A page far down the list that fails for hours must not keep new pulses out.
    if (startedAt < Date.now() - overlapMs) await this.readSince(startedAt);
    try {
      const first = pass?.link ?? subscribedSince(since);
      for await (const { results, link } of this.api.pages(first, sync.signal)) {
        await this.store(results);
        if (link !== first) await sync.saveCursor({ ...cursor, pass: { startedAt, link } });
      }
    } catch (error) {
      // The list has shrunk, and that page is no more.
      if (error instanceof OutboundError && error.answer.status === 404)
        await sync.saveCursor(cursor);
      throw error;
    }
    await sync.saveCursor({ ...cursor, since: startedAt - overlapMs });
  }

  /** Reads the whole history of one author, or of all. */
  readHistory(author?: string): Promise<void> {
    return this.readSince(this.horizon, author);
  }

  async store(records: unknown[]): Promise<void> {
    const { sync, pulses } = this;
    for (const found of await readEach(sync, records, readPulse)) {
      sync.signal.throwIfAborted();
      const { pulse, embedded, hasMore } = found;
      const digest = digestOf(found);
      if (await pulses.has(sync.integration.id, pulse.id, digest)) continue;
      const indicators = await readEach(sync, embedded, readPulseIndicator);
      await pulses[hasMore ? 'defer' : 'save'](sync.integration, pulse, indicators, digest);
      await sync.countStored(1);
    }
  }

  /** Long pulses are what OTX fails on most, so they are read last, where one holds up no other. */
  async readDeferred(): Promise<void> {
    const { sync, pulses, api } = this;
    await tryEach(await pulses.deferredOf(sync.integration.id), sync.signal, async (id) => {
      const records = await api.indicators(id, sync.signal);
      if (!records)
        await sync.countSkipped(1, `OTX does not give all the indicators of pulse ${id}`);
      const all = records && (await readEach(sync, records, readPulseIndicator));
      await pulses.finish(sync.integration, id, all);
    });
  }

  private async readSince(time: number, author?: string): Promise<void> {
    const pages = this.api.pages(subscribedSince(time, author), this.sync.signal);
    for await (const { results } of pages) await this.store(results);
  }

  private get horizon(): number {
    return Date.now() - this.historyDays * dayMs;
  }
}
