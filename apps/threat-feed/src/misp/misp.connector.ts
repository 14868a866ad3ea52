import type { Connector, Stream, Sync } from '@guardianx/collection';
import type { SettingsOf } from '@guardianx/contracts';
import { OutboundClient } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { ReportVersions, type ReportVersion } from '../feeds/report-versions';
import { readEach, skipOnce } from '../feeds/skip-once';
import { tryEach } from '../feeds/try-each';
import { IndicatorStore } from '../indicators/indicator-store';
import { MispFeed, readManifestEntry } from './misp-feed';
import { readMispEvent } from './read-misp';

/** It needs no cursor: the manifest, held against the stored versions, says what is left to do. */
@Injectable()
export class MispConnector implements Connector<'misp'> {
  readonly kind = 'misp';

  constructor(
    private readonly outbound: OutboundClient,
    private readonly indicators: IndicatorStore,
    private readonly versions: ReportVersions,
  ) {}

  open(settings: SettingsOf<'misp'>): Stream[] {
    const feed = new MispFeed(this.outbound, settings);
    const check = async (signal: AbortSignal) => {
      await feed.manifest(signal);
    };
    return [{ id: 'events', label: 'Events', check, sync: (sync) => this.sync(feed, sync) }];
  }

  async purge(feedId: string): Promise<void> {
    await this.indicators.removeFeed(feedId);
    await this.versions.forget(feedId);
  }

  private async sync(feed: MispFeed, sync: Sync): Promise<void> {
    const feedId = sync.integration.id;
    await this.indicators.replace(sync.integration, []);
    const manifest = await feed.manifest(sync.signal);
    const stored = await this.versions.read(feedId);

    const vanished = [...stored.keys()].filter((id) => !manifest.has(id));
    await this.indicators.withdraw(feedId, vanished);
    await this.versions.forget(feedId, vanished);

    const changed = (await readEach(sync, [...manifest], readManifestEntry))
      .filter(({ id, version }) => version > (stored.get(id) ?? -Infinity))
      .sort((a, b) => b.version - a.version);
    await tryEach(changed, sync.signal, (listed) => this.fetch(feed, listed, sync));
  }

  private async fetch(feed: MispFeed, listed: ReportVersion, sync: Sync): Promise<void> {
    const { id } = listed;
    const event = readMispEvent(await feed.event(id, sync.signal));
    // It is asked for again, since a feed's files are not all published at once.
    if (!event)
      return skipOnce(sync, [{ record: listed, reason: `${id}.json is missing, or is no event` }]);

    await this.indicators.replace(sync.integration, [{ ...event, id, name: event.name ?? id }]);
    await skipOnce(
      sync,
      event.problems.map((reason) => ({ record: id, reason })),
    );
    await this.versions.write(sync.integration.id, [listed]);
    await sync.countStored(1);
  }
}
