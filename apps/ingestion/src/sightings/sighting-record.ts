import type { IndicatorSeverity } from '@guardianx/contracts';
import type { Collection, Db } from 'mongodb';

/** Where an indicator was seen. Each list keeps only its first few. */
export const placeLists = ['sources', 'hosts', 'fields', 'terms'] as const;
export const placesKept = 20;

/**
 * The sightings of one indicator by one counter, which is a partition of the store or a hunt. So no
 * two writers ever meet in a document.
 */
export interface SightingRecord extends Record<(typeof placeLists)[number], string[]> {
  _id: string;
  v: 1;
  value: string;
  count: number;
  /** Event times, in milliseconds. */
  first: number;
  last: number;
  writtenAt: Date;
  hunt?: HuntedPart;
  /** How much of a hunt's count its notices have told of. */
  announced?: number;
}

export interface HuntedPart {
  id: number;
  /** It covers what was received up to this time, which no later hunt counts again. */
  upTo: number;
  severity: IndicatorSeverity;
  feeds: string[];
}

export const sightingsOf = (db: Db): Collection<SightingRecord> => db.collection('sightings');

const keptSeconds = 400 * 24 * 3600;

export async function prepareSightings(db: Db): Promise<void> {
  await sightingsOf(db).createIndexes([
    { key: { value: 1 } },
    { key: { 'hunt.id': 1 }, sparse: true },
    { key: { writtenAt: 1 }, expireAfterSeconds: keptSeconds },
  ]);
}
