import type { EventFilterQuery, SecurityEvent } from '@guardianx/contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import { note } from '../output/notes';
import type { Api } from './api';
import { Setback } from './errors';
import { pagesOf } from './pages';
import { Tail } from './tail';

const pollMs = 1000;

/** Gives once each match that is stored within `lateness` seconds of its own time. */
export async function* follow(
  api: Api,
  filter: EventFilterQuery,
  { lateness, limit = Infinity }: { lateness: number; limit?: number },
): AsyncGenerator<SecurityEvent[]> {
  const now = await api.clock();
  const settledNow = () => now() - lateness * 1000;
  const tail = new Tail(filter.from ? Date.parse(filter.from) : settledNow());

  for (let [left, isAway] = [limit, false]; ;) {
    const settled = settledNow();
    const from = new Date(tail.from).toISOString();
    try {
      for await (const page of pagesOf(api, { ...filter, from, order: 'oldest' })) {
        const fresh = tail.take(page, settled).slice(0, left);
        yield fresh;
        left -= fresh.length;
        if (left === 0) return;
      }
      tail.advance(settled);
      if (isAway) note('Following again.');
      isAway = false;
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      if (!isAway) note(`${error.message}. Trying again until it is back.`);
      isAway = true;
    }
    await sleep(pollMs);
  }
}
