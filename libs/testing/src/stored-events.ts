import { routes, type RouteInput, type SecurityEvent } from '@guardianx/contracts';
import { deepStrictEqual } from 'node:assert';
import type { Client } from './client';
import { eventually } from './eventually';

/** Waits until a search, over all time, finds exactly these messages. Gives their events in that order. */
export function storedEvents(
  client: Client,
  query: RouteInput<typeof routes.listEvents>['query'],
  messages: string[],
): Promise<SecurityEvent[]> {
  const always = { from: '2000-01-01', to: '2100-01-01', pageSize: 1000 };
  return eventually(async () => {
    const { logs } = await client.call(routes.listEvents, { query: { ...always, ...query } });
    deepStrictEqual(logs.map(({ message }) => message).sort(), messages.toSorted());
    return logs.sort((a, b) => messages.indexOf(a.message) - messages.indexOf(b.message));
  }, 40_000);
}
