import { pageOf, type Query, type Reply, type routes, type Sighting } from '@guardianx/contracts';
import { refang } from '@guardianx/detection';
import { containing, pageWindow } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { Db } from 'mongodb';
import { queryOf } from './sighting-query';
import { placesKept, sightingsOf, type placeLists, type SightingRecord } from './sighting-record';

/** One indicator's sightings, from the records of all its counters. */
export function combine(value: string, records: SightingRecord[]): Sighting {
  const sum = (some: SightingRecord[]) => some.reduce((total, { count }) => total + count, 0);
  const places = (list: (typeof placeLists)[number]) =>
    [...new Set(records.flatMap((record) => record[list]))].sort().slice(0, placesKept);
  return {
    value,
    count: sum(records),
    hunted: sum(records.filter(({ hunt }) => hunt)),
    firstSeen: new Date(Math.min(...records.map(({ first }) => first))).toISOString(),
    lastSeen: new Date(Math.max(...records.map(({ last }) => last))).toISOString(),
    sources: places('sources'),
    hosts: places('hosts'),
    fields: places('fields'),
    q: queryOf(value, places('terms')),
  };
}

@Injectable()
export class SightingsService {
  constructor(private readonly db: Db) {}

  async list({
    value,
    search,
    ...paging
  }: Query<typeof routes.listSightings>): Promise<Reply<typeof routes.listSightings>> {
    const wanted = { ...(value && { $in: value }), ...(search && containing(refang(search))) };
    const { skip, limit } = pageWindow(paging);
    const page = [{ $sort: { last: -1, _id: 1 } }, { $skip: skip }, { $limit: limit }];
    const found = await sightingsOf(this.db)
      .aggregate<{ page: { _id: string }[]; all: { total: number }[] }>([
        { $match: value || search ? { value: wanted } : {} },
        { $group: { _id: '$value', last: { $max: '$last' } } },
        { $facet: { page, all: [{ $count: 'total' }] } },
      ])
      .next();

    const parts = new Map(found?.page.map(({ _id }) => [_id, [] as SightingRecord[]]));
    for await (const record of sightingsOf(this.db).find({ value: { $in: [...parts.keys()] } }))
      parts.get(record.value)?.push(record);
    return {
      sightings: [...parts].flatMap(([one, records]) => (records[0] ? combine(one, records) : [])),
      ...pageOf(paging, found?.all[0]?.total ?? 0),
    };
  }
}
