import type { SecurityEvent } from '@guardianx/contracts';
import {
  feedsOf,
  marksOf,
  type IndicatorHit,
  type IndicatorIndex,
  type Listing,
} from '@guardianx/detection';
import { inTransaction } from '@guardianx/messaging';
import type { Db, ObjectId } from 'mongodb';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { blockColumnsOf, blocksOf } from '../blocks/block';
import { decodeBlock } from '../blocks/read-rows';
import { isMatchable } from '../indicators/known-indicators';
import { termOfHit } from '../sightings/sighting-query';
import { sightingsOf } from '../sightings/sighting-record';
import { Tally } from '../sightings/tally';
import { huntsOf, type HuntRecord } from './hunt-record';

const blocksPerStep = 16;

interface Find {
  event: SecurityEvent;
  hit: IndicatorHit;
}

/** The new indicators in an event, but for those that it was marked for, and so counted for. */
function findsIn(event: SecurityEvent, index: IndicatorIndex, hunt: HuntRecord): Find[] {
  const [after, newest] = hunt.serials;
  const isNew = ({ serial }: Listing) => serial > after && serial <= newest;
  const hits = isMatchable(event) ? index.hitsOf(event, hunt.upTo) : [];
  return hits
    .filter(({ listings }) => listings.some(isNew) && Date.parse(event.receivedAt) <= hunt.upTo)
    .filter((hit) => !marksOf(event).some(({ value }) => value === hit.value))
    .map((hit) => ({ event, hit }));
}

/** An indicator is new again when a second feed lists it, or when it returns after a removal. */
async function notFoundBefore(db: Db, hunt: HuntRecord, finds: Find[]): Promise<Find[]> {
  if (finds.length === 0) return finds;
  const values = [...new Set(finds.map(({ hit }) => hit.value))];
  const earlier = sightingsOf(db).find(
    { value: { $in: values }, 'hunt.id': { $lt: hunt._id } },
    { sort: { 'hunt.id': 1 } },
  );
  const covered = new Map((await earlier.toArray()).map((it) => [it.value, it.hunt?.upTo]));
  return finds.filter(
    ({ event, hit }) => Date.parse(event.receivedAt) > (covered.get(hit.value) ?? 0),
  );
}

async function* blocksBefore(db: Db, cursor: ObjectId | null) {
  const headers = await blocksOf(db)
    .find(
      { demo: false, ...(cursor && { _id: { $lt: cursor } }) },
      { sort: { _id: -1 }, limit: blocksPerStep, projection: { terms: 0, grams: 0 } },
    )
    .toArray();
  for (const header of headers) {
    const { _id } = header;
    // The header is read again after the columns, whose rows may have grown and need more facets.
    const columns = header.columns ?? (await blockColumnsOf(db).findOne({ _id }))?.columns;
    const latest = header.isFull ? header : await blocksOf(db).findOne({ _id });
    yield { _id, events: columns && latest ? decodeBlock({ ...latest, columns }) : [] };
  }
}

/** Reads the next few blocks, and saves their sightings with the cursor. False when none is left. */
export async function huntStep(db: Db, index: IndicatorIndex, hunt: HuntRecord): Promise<boolean> {
  const read = { blocksRead: 0, events: 0, sightings: 0 };
  const tally = new Tally();
  let { cursor } = hunt;
  for await (const { _id, events } of blocksBefore(db, cursor)) {
    await nextTurn();
    const found = events.flatMap((event) => findsIn(event, index, hunt));
    for (const { event, hit } of await notFoundBefore(db, hunt, found)) {
      const part = { id: hunt._id, upTo: hunt.upTo, severity: hit.severity, feeds: feedsOf(hit) };
      tally.add(event, { term: termOfHit(event, hit), hunt: part, ...hit });
      read.sightings++;
    }
    cursor = _id;
    read.blocksRead++;
    read.events += events.length;
  }
  if (read.blocksRead === 0) return false;

  await inTransaction(db, async (session) => {
    const { matchedCount } = await huntsOf(db).updateOne(
      { _id: hunt._id, cursor: hunt.cursor },
      { $set: { cursor }, $inc: read },
      { session },
    );
    if (matchedCount === 0) throw new Error('Another replica has read these blocks');
    await tally.save(db, `hunt-${hunt._id}`, session);
  });
  hunt.cursor = cursor;
  return true;
}
