import type { EventBatch, SecurityEvent } from '@guardianx/contracts';
import { marksOf } from '@guardianx/detection';
import type { ClientSession, Db } from 'mongodb';
import { placeLists, placesKept, sightingsOf, type HuntedPart } from './sighting-record';

type Places = Record<(typeof placeLists)[number], Set<string>>;
type Row = Places & { count: number; first: number; last: number; hunt: HuntedPart | undefined };

export interface Sighted {
  value: string;
  field: string;
  /** For an event that has no mark to be found by: a search term that finds it. */
  term?: string;
  hunt?: HuntedPart;
}

const longestPlace = 500;

function keep(places: Set<string>, place: unknown): void {
  if (typeof place === 'string' && place.length <= longestPlace && places.size < placesKept)
    places.add(place);
}

/** Senders choose the texts, so they go in as literals. */
function additionOf(value: string, row: Row) {
  const merged = (list: keyof Places) => ({
    $slice: [
      { $setUnion: [{ $ifNull: [`$${list}`, []] }, { $literal: [...row[list]] }] },
      placesKept,
    ],
  });
  return {
    v: 1,
    value: { $literal: value },
    count: { $add: [{ $ifNull: ['$count', 0] }, row.count] },
    first: { $min: ['$first', row.first] },
    last: { $max: ['$last', row.last] },
    writtenAt: '$$NOW',
    ...Object.fromEntries(placeLists.map((list) => [list, merged(list)])),
    ...(row.hunt && { hunt: { $literal: row.hunt } }),
  };
}

/** Sightings, gathered by indicator for one write. */
export class Tally {
  private readonly rows = new Map<string, Row>();

  add(event: SecurityEvent, { value, field, term, hunt }: Sighted): void {
    const time = Date.parse(event.timestamp);
    const row = this.rows.get(value) ?? {
      count: 0,
      first: time,
      last: time,
      hunt,
      sources: new Set(),
      hosts: new Set(),
      fields: new Set(),
      terms: new Set(),
    };
    this.rows.set(value, row);
    row.count++;
    row.first = Math.min(row.first, time);
    row.last = Math.max(row.last, time);
    keep(row.sources, event.source);
    keep(row.hosts, event.fields['host.name']);
    keep(row.fields, field);
    keep(row.terms, term);
  }

  async save(db: Db, counter: string, session: ClientSession): Promise<void> {
    const writes = [...this.rows].map(([value, row]) => ({
      updateOne: {
        filter: { _id: `${counter} ${value}` },
        update: [{ $set: additionOf(value, row) }],
        upsert: true,
      },
    }));
    if (writes.length > 0) await sightingsOf(db).bulkWrite(writes, { session });
  }
}

/** The demo's events are marked like any others, but are no sightings. */
export function tallyMarks(batches: EventBatch[]): Tally {
  const tally = new Tally();
  for (const { events } of batches.filter(({ demo }) => !demo))
    for (const event of events) for (const marked of marksOf(event)) tally.add(event, marked);
  return tally;
}
