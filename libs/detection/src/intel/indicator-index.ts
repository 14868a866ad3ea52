import {
  indicatorSeverities,
  type IndicatorRecord,
  type IndicatorSeverity,
  type SecurityEvent,
} from '@guardianx/contracts';
import { hashText } from '../hash-text';
import { AllowList } from './allow-list';
import { candidatesOf } from './candidates';
import { visitObservables } from './observables';
import { RangeLengths } from './range-lengths';
import { Shard, shardCount, type Listing } from './shard';

/** An indicator that an event holds. */
export interface IndicatorHit {
  value: string;
  /** The highest that any feed gives it. */
  severity: IndicatorSeverity;
  /** Those that are in force. */
  listings: Listing[];
  field: string;
  /** What the event has there, such as a subdomain of the indicator. */
  text: string;
}

const rankOf = ({ severity }: Pick<Listing, 'severity'>) => indicatorSeverities.indexOf(severity);

/** A value is often under the sender's name as well, and that of ECS tells more. */
const isCommonName = (field: string) =>
  /^(?:source|destination|client|server|dns|url|file|process|dll)\./.test(field);

/** All indicators and the allow list, as the records of their topic have left them. */
export class IndicatorIndex {
  /** How many listings it holds. */
  size = 0;
  /** It has every listing up to this one. */
  serial = 0;
  private readonly shards = new Array<Shard | undefined>(shardCount).fill(undefined);
  private readonly ranges = new RangeLengths();
  private allowed = new AllowList([]);

  apply(record: IndicatorRecord): void {
    if (record.kind === 'head') this.serial = record.serial;
    else if (record.kind === 'allow-list') this.allowed = new AllowList(record.values);
    else {
      const shard = new Shard(record, (value) => this.ranges.note(value));
      this.size += shard.size - (this.shards[record.shard]?.size ?? 0);
      this.shards[record.shard] = shard;
    }
  }

  /** The indicators in force at `time` that an event holds, each once, the most severe first. */
  hitsOf(event: SecurityEvent, time: number): IndicatorHit[] {
    const hits = new Map<string, IndicatorHit>();
    visitObservables(event, (field, text) => {
      for (const value of candidatesOf(text, this.ranges.of)) {
        const listings = this.inForce(value, time);
        if (!listings?.[0] || this.allowed.covers(text)) continue;
        const earlier = hits.get(value);
        if (earlier && (isCommonName(earlier.field) || !isCommonName(field))) continue;
        hits.set(value, { value, severity: listings[0].severity, listings, field, text });
      }
    });
    return [...hits.values()].sort((a, b) => rankOf(a) - rankOf(b));
  }

  private inForce(value: string, time: number): Listing[] | undefined {
    const hash = hashText(value);
    return this.shards[hash % shardCount]
      ?.find(value, hash)
      ?.filter(({ validFrom = -Infinity, validUntil = Infinity }) => {
        return validFrom <= time && time < validUntil;
      })
      .sort((a, b) => rankOf(a) - rankOf(b));
  }
}
