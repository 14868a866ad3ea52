import type { Activity } from '@guardianx/contracts';
import { Injectable } from '@nestjs/common';
import { Db } from 'mongodb';
import {
  latestOf,
  minuteMs,
  minutesOf,
  type Counts,
  type LatestRecord,
  type MinuteRecord,
} from './activity-records';

const historyMinutes = 60;
const rateMinutes = 5;

export function toActivity(
  latest: LatestRecord | undefined,
  minutes: MinuteRecord[],
  now: number,
): Activity {
  const ageOf = ({ minute }: MinuteRecord) => Math.floor((now - minute.getTime()) / minuteMs);
  const within = (span: number) => minutes.filter((record) => ageOf(record) < span);
  const total = (count: keyof Counts, span = historyMinutes) =>
    within(span).reduce((sum, record) => sum + record[count], 0);

  const history = Array<number>(historyMinutes).fill(0);
  for (const record of within(historyMinutes)) {
    history[historyMinutes - 1 - Math.max(0, ageOf(record))] = record.events;
  }
  // The present minute has only partly passed, and a new source has no earlier ones.
  const wholeMinutes = Math.min(rateMinutes - 1, Math.max(0, ...minutes.map(ageOf)));
  const span = Math.max(1, wholeMinutes + (now % minuteMs) / minuteMs);
  return {
    lastMessage: latest?.lastMessage?.toISOString() ?? null,
    eventsPerMinute: Math.round((10 * total('events', rateMinutes)) / span) / 10,
    lagSeconds: latest?.lagSeconds ?? null,
    events: total('events'),
    parseFailures: total('parseFailures'),
    dropped: total('dropped'),
    lastDrop: latest?.lastDrop ?? null,
    history,
  };
}

@Injectable()
export class ActivityReports {
  constructor(private readonly db: Db) {}

  async of(names: string[]): Promise<(name: string) => Activity> {
    const now = Date.now();
    const since = new Date(now - historyMinutes * minuteMs);
    const [latest, minutes] = await Promise.all([
      latestOf(this.db)
        .find({ _id: { $in: names } })
        .toArray(),
      minutesOf(this.db)
        .find({ source: { $in: names }, minute: { $gt: since } })
        .toArray(),
    ]);
    const latestByName = new Map(latest.map((record) => [record._id, record]));
    const minutesByName = new Map(names.map((name): [string, MinuteRecord[]] => [name, []]));
    for (const record of minutes) minutesByName.get(record.source)?.push(record);
    return (name) => toActivity(latestByName.get(name), minutesByName.get(name) ?? [], now);
  }

  /** The names that were last heard from, in alphabetical order so that a list of them holds still. */
  async latestNames(except: string[], limit: number): Promise<string[]> {
    const latest = await latestOf(this.db)
      .find({ _id: { $nin: except } }, { projection: { _id: 1 }, sort: { changedAt: -1 }, limit })
      .toArray();
    return latest.map(({ _id }) => _id).sort();
  }
}
