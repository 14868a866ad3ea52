import {
  huntNoticeType,
  ownSignInType,
  ownSource,
  topics,
  type IndicatorRecord,
  type RawBatch,
  type SecurityEvent,
} from '@guardianx/contracts';
import { disownMark, IndicatorIndex, mark } from '@guardianx/detection';
import { Bus, Follower } from '@guardianx/messaging';
import { Readiness } from '@guardianx/platform';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';

/** No event is matched by an index that is older than this. A hunt relies on it. */
export const stalenessMs = 1000;

/** What GuardianX says of itself may name an indicator, and would then go round for ever. */
export const isMatchable = ({
  source,
  sourceType,
}: Pick<RawBatch, 'source' | 'sourceType'>): boolean =>
  source !== ownSource || sourceType === ownSignInType;

/** This replica's copy of every indicator. It needs Kafka alone, and not the threat-feed service. */
@Injectable()
export class KnownIndicators implements OnModuleDestroy {
  readonly index = new IndicatorIndex();
  private readonly follower: Follower<IndicatorRecord>;
  private freshAt = -Infinity;

  constructor(bus: Bus, readiness: Readiness) {
    this.follower = new Follower(bus, topics.indicators, 'indicators', (record) =>
      this.index.apply(record),
    );
    readiness.require('the indicators', () => this.refresh());
  }

  onModuleDestroy(): Promise<void> {
    return this.follower.stop();
  }

  async refresh(): Promise<void> {
    const now = performance.now();
    if (now - this.freshAt < stalenessMs) return;
    await this.follower.catchUp();
    this.freshAt = now;
  }

  markHits(batch: RawBatch, events: SecurityEvent[]): void {
    // A hunt's notice brings its own mark.
    if (batch.source === ownSource && batch.sourceType === huntNoticeType) return;
    const isMatched = this.index.size > 0 && isMatchable(batch);
    for (const event of events) {
      disownMark(event.fields);
      if (isMatched) mark(event, this.index.hitsOf(event, batch.receivedAt));
    }
  }
}
