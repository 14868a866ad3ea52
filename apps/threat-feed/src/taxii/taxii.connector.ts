import { hourMs, type Connector, type Stream, type Sync } from '@guardianx/collection';
import type { IndicatorSeverity, SettingsOf } from '@guardianx/contracts';
import { textAt } from '@guardianx/parsers';
import { OutboundClient } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ReportVersions } from '../feeds/report-versions';
import { readEach, skipOnce } from '../feeds/skip-once';
import { IndicatorStore } from '../indicators/indicator-store';
import { readStixIndicator, type StixIndicator } from './read-stix';
import { TaxiiApi } from './taxii-api';

const overlapMs = hourMs;

const cursorSchema = z.object({
  v: z.literal(1),
  /** What the stored indicators were given. */
  severity: z.string(),
  /** By the URL of each collection. */
  addedAfter: z.record(z.string(), z.string()),
});

/** The server's own spelling is kept where it can be, since it may hold microseconds. */
const noLaterThan = (time: string, latest: number) =>
  Date.parse(time) <= latest ? time : new Date(latest).toISOString();

@Injectable()
export class TaxiiConnector implements Connector<'taxii'> {
  readonly kind = 'taxii';

  constructor(
    private readonly outbound: OutboundClient,
    private readonly indicators: IndicatorStore,
    private readonly versions: ReportVersions,
  ) {}

  open(settings: SettingsOf<'taxii'>): Stream[] {
    const api = new TaxiiApi(this.outbound, settings);
    const check = (signal: AbortSignal) =>
      api.eachCollection(signal, async (url) => {
        await api.indicators(url, new Date().toISOString(), signal).next();
      });
    const sync = (sync: Sync) => this.sync(api, settings.severity, sync);
    return [{ id: 'indicators', label: 'Indicators', check, sync }];
  }

  async purge(feedId: string): Promise<void> {
    await this.indicators.removeFeed(feedId);
    await this.versions.forget(feedId);
  }

  private async sync(api: TaxiiApi, severity: IndicatorSeverity, sync: Sync): Promise<void> {
    const saved = cursorSchema.optional().parse(sync.cursor);
    const addedAfter = saved?.severity === severity ? saved.addedAfter : {};
    if (saved && saved.severity !== severity) await this.versions.forget(sync.integration.id);
    await this.indicators.replace(sync.integration, []);

    await api.eachCollection(sync.signal, async (url) => {
      const startedAt = Date.now();
      const moveTo = (time: string) => {
        addedAfter[url] = time;
        return sync.saveCursor({ v: 1, severity, addedAfter });
      };
      let last: string | undefined;
      for await (const page of api.indicators(url, addedAfter[url], sync.signal)) {
        await this.store(page.objects, severity, sync);
        const added = Date.parse(page.lastAdded ?? '');
        if (Number.isNaN(added) || added < Date.parse(last ?? '')) continue;
        last = page.lastAdded;
        // `added_after` is exclusive, and the next page may hold more of the same instant.
        await moveTo(new Date(Math.min(added - 1, startedAt - overlapMs)).toISOString());
      }
      if (last) await moveTo(noLaterThan(last, startedAt - overlapMs));
    });
  }

  private async store(objects: unknown[], severity: IndicatorSeverity, sync: Sync): Promise<void> {
    const feed = sync.integration;
    // Not every server heeds `match[type]`.
    const wanted = objects.filter((it) => (textAt(it, 'type') ?? 'indicator') === 'indicator');
    const found = await readEach(sync, wanted, readStixIndicator);
    const newer = await this.newerOf(feed.id, found);
    if (newer.length === 0) return;

    const usable = newer.filter(({ indicators }) => indicators.length > 0);
    const unusable = newer.filter(({ indicators }) => indicators.length === 0);
    await this.indicators.replace(
      feed,
      usable.map((report) => ({ ...report, severity })),
    );
    await this.indicators.withdraw(
      feed.id,
      unusable.map(({ id }) => id),
    );
    await skipOnce(
      sync,
      newer.flatMap(({ version, problem }) =>
        problem ? { record: version, reason: problem } : [],
      ),
    );
    await this.versions.write(feed.id, newer);
    await sync.countStored(usable.length);
  }

  /** Servers give versions in the order of their arrival, which need not be that of their making. */
  private async newerOf(feedId: string, found: StixIndicator[]): Promise<StixIndicator[]> {
    const stored = await this.versions.read(
      feedId,
      found.map(({ id }) => id),
    );
    const newer = found
      .filter(({ id, version }) => version > (stored.get(id) ?? -Infinity))
      .sort((a, b) => a.version - b.version);
    return [...new Map(newer.map((it) => [it.id, it])).values()];
  }
}
