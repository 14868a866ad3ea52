import type { IndicatorHunt } from '@guardianx/contracts';
import type { Collection, Db, ObjectId } from 'mongodb';

/** One pass through the stored events, for all indicators that are new since the pass before. */
export interface HuntRecord {
  _id: number;
  v: 1;
  state: IndicatorHunt['state'];
  /** It looks for the listings after the first serial, and up to the second. */
  serials: [after: number, upTo: number];
  /** It reads what was received up to this time. Later events have met its indicators on arrival. */
  upTo: number;
  /** The last block that was read. It goes from the newest to the oldest. */
  cursor: ObjectId | null;
  blocks: number;
  blocksRead: number;
  events: number;
  sightings: number;
  startedAt: Date;
  endedAt: Date | null;
}

export const huntsKept = 20;

export const huntsOf = (db: Db): Collection<HuntRecord> => db.collection('hunts');

export function latestHunts(db: Db): Promise<IndicatorHunt[]> {
  return huntsOf(db)
    .find({}, { sort: { _id: -1 }, limit: huntsKept })
    .map(({ _id, state, serials, blocks, blocksRead, events, sightings, startedAt, endedAt }) => ({
      id: _id,
      state,
      indicators: serials[1] - serials[0],
      fraction: state === 'done' ? 1 : Math.min(1, blocksRead / Math.max(blocks, 1)),
      events,
      sightings,
      startedAt: startedAt.toISOString(),
      endedAt: endedAt?.toISOString() ?? null,
    }))
    .toArray();
}
