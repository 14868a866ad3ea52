import {
  portionsOf,
  type Pulse,
  type PulseIndicator,
  type Query,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import { Injectable, NotFoundException, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import pLimit from 'p-limit';
import { findPage, inAnyOf, keyOf } from '../feeds/feed-records';
import { IndicatorStore } from '../indicators/indicator-store';
import type { Feed } from '../indicators/report';
import type { ReadIndicator, ReadPulse } from '../otx/read-pulse';

interface PulseRecord {
  _id: string;
  v: 1;
  /** Of the pulse as OTX gave it. Missing while it is being written. */
  digest?: string;
  /** The rest of its indicators are yet to be fetched. */
  deferred?: true;
  pulse: Pulse;
}

/** An indicator as its author wrote it, to be shown. What is matched is in the `IndicatorStore`. */
interface IndicatorRecord {
  v: 1;
  feedId: string;
  pulseId: string;
  position: number;
  indicator: PulseIndicator;
}

const searched = 'id name description tags author_name adversary malware_families attack_ids'
  .split(' ')
  .map((field) => `pulse.${field}`);
const searchedOfIndicators = ['indicator.indicator', 'indicator.type', 'indicator.title'];
const latestFirst = { 'pulse.modified': -1, _id: 1 } as const;
const anyCase = { locale: 'en', strength: 2 };

@Injectable()
export class PulseStore implements OnModuleInit {
  private readonly pulses: Collection<PulseRecord>;
  private readonly shown: Collection<IndicatorRecord>;
  /** Both streams of a feed write pulses, and a write takes several steps. */
  private readonly inTurn = pLimit(1);

  constructor(
    db: Db,
    private readonly matched: IndicatorStore,
  ) {
    this.pulses = db.collection('pulses');
    this.shown = db.collection('pulse-indicators');
  }

  async onModuleInit(): Promise<void> {
    await this.pulses.createIndexes([{ key: latestFirst }, { key: { 'pulse.feedId': 1 } }]);
    await this.shown.createIndexes([{ key: { feedId: 1, pulseId: 1, position: 1 } }]);
  }

  async nameFeed(feed: Feed): Promise<void> {
    await this.matched.replace(feed, []);
  }

  async has(feedId: string, id: string, digest: string): Promise<boolean> {
    return (await this.pulses.countDocuments({ _id: keyOf(feedId, id), digest })) > 0;
  }

  save(feed: Feed, pulse: ReadPulse['pulse'], all: ReadIndicator[], digest: string): Promise<void> {
    return this.inTurn(async () => {
      const key = { _id: keyOf(feed.id, pulse.id) };
      const whole = { ...pulse, feedId: feed.id, indicatorCount: all.length };
      await this.pulses.replaceOne(key, { v: 1, pulse: whole }, { upsert: true });
      await this.writeIndicators(feed, whole, all);
      await this.pulses.updateOne(key, { $set: { digest } });
    });
  }

  /** For a pulse that came with only some of its indicators. Those that it had stay until `finish`. */
  defer(
    feed: Feed,
    pulse: ReadPulse['pulse'],
    some: ReadIndicator[],
    digest: string,
  ): Promise<void> {
    return this.inTurn(async () => {
      const key = { _id: keyOf(feed.id, pulse.id) };
      const had = (await this.pulses.findOne(key))?.pulse.indicatorCount ?? 0;
      const whole = { ...pulse, feedId: feed.id, indicatorCount: had };
      await this.pulses.replaceOne(
        key,
        { v: 1, digest, deferred: true, pulse: whole },
        { upsert: true },
      );
      if (had === 0) await this.writeIndicators(feed, whole, some);
    });
  }

  async deferredOf(feedId: string): Promise<string[]> {
    const filter = { 'pulse.feedId': feedId, deferred: true } as const;
    return (await this.pulses.distinct('pulse.id', filter)) as string[];
  }

  /** With no indicators, where OTX no longer gives them, it keeps those that it has. */
  finish(feed: Feed, id: string, all: ReadIndicator[] | undefined): Promise<void> {
    return this.inTurn(async () => {
      const key = { _id: keyOf(feed.id, id) };
      const record = await this.pulses.findOne(key);
      if (record && all) await this.writeIndicators(feed, record.pulse, all);
      await this.pulses.updateOne(key, { $unset: { deferred: true } });
    });
  }

  remove(feedId: string, ids: string[]): Promise<void> {
    return this.inTurn(async () => {
      await this.matched.withdraw(feedId, ids);
      await this.shown.deleteMany({ feedId, pulseId: { $in: ids } });
      await this.pulses.deleteMany({ _id: { $in: ids.map((id) => keyOf(feedId, id)) } });
    });
  }

  async removeByAuthor(feedId: string, author: string): Promise<void> {
    const filter = { 'pulse.feedId': feedId, 'pulse.author_name': author };
    const ids = await this.pulses.distinct('pulse.id', filter, { collation: anyCase });
    await this.remove(feedId, ids as string[]);
  }

  async removeFeed(feedId: string): Promise<void> {
    await this.matched.removeFeed(feedId);
    await this.shown.deleteMany({ feedId });
    await this.pulses.deleteMany({ 'pulse.feedId': feedId });
  }

  async list(query: Query<typeof routes.listPulses>): Promise<Reply<typeof routes.listPulses>> {
    const filter = {
      'pulse.feedId': query.feedId,
      'pulse.severity': query.severity,
      ...inAnyOf(searched, query.q),
    };
    const { records, page } = await findPage(this.pulses, filter, latestFirst, query);
    return { pulses: records.map(({ pulse }) => pulse), ...page };
  }

  async get(feedId: string, id: string): Promise<Pulse> {
    const record = await this.pulses.findOne({ _id: keyOf(feedId, id) });
    if (!record) throw new NotFoundException('Pulse not found');
    return record.pulse;
  }

  async indicatorsOf(
    feedId: string,
    pulseId: string,
    query: Query<typeof routes.listPulseIndicators>,
  ): Promise<Reply<typeof routes.listPulseIndicators>> {
    await this.get(feedId, pulseId);
    const filter = { feedId, pulseId, ...inAnyOf(searchedOfIndicators, query.q) };
    const { records, page } = await findPage(this.shown, filter, { position: 1 }, query);
    return { indicators: records.map(({ indicator }) => indicator), ...page };
  }

  private async writeIndicators(feed: Feed, pulse: Pulse, all: ReadIndicator[]): Promise<void> {
    const { id, name } = pulse;
    const severity = pulse.severity === 'informational' ? 'low' : pulse.severity;
    const indicators = all.flatMap(({ matched }) => matched ?? []);
    await this.matched.replace(feed, [{ id, name, severity, indicators }]);

    // Pages of indicators may repeat one another.
    const distinct = new Map(all.map(({ shown }) => [`${shown.id} ${shown.indicator}`, shown]));
    const owner = { feedId: feed.id, pulseId: id };
    await this.shown.deleteMany(owner);
    for (const portion of portionsOf([...distinct.values()].entries(), () => 1, 2000)) {
      await this.shown.insertMany(
        portion.map(([position, indicator]) => ({ v: 1, ...owner, position, indicator })),
      );
    }
    const counted = { $set: { 'pulse.indicatorCount': distinct.size } };
    await this.pulses.updateOne({ _id: keyOf(feed.id, id) }, counted);
  }
}
