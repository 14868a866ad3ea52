import { routes } from '@guardianx/contracts';
import { pause } from '@guardianx/messaging';
import { eventually, openStream } from '@guardianx/testing';
import { randomUUID } from 'node:crypto';
import { patienceMs, type Cluster } from '../cluster/cluster';
import { officeTraffic } from './office';

export interface Totals {
  events: number;
  searches: number;
  messages: number;
}

const searchedMs = 60_000;
const queries = [
  '"Failed password"',
  'process.name:sudo',
  'destination.port:22',
  'orders OR billing',
];

async function every(ms: number, signal: AbortSignal, work: (round: number) => Promise<void>) {
  for (let round = 0; !signal.aborted; round++) await Promise.all([work(round), pause(ms, signal)]);
}

/** Logs, an analyst's searches, and a browser that reconnects, until `signal` aborts. */
export async function applyLoad(
  { api, token }: Cluster,
  rate: number,
  signal: AbortSignal,
): Promise<Totals> {
  const totals: Totals = { events: 0, searches: 0, messages: 0 };
  const nextBodies = officeTraffic();
  const began = Date.now();

  const send = async () => {
    const due = (rate * (Date.now() - began)) / 1000 - totals.events;
    const sending = nextBodies(Math.min(due, 10 * rate)).map(async (body) => {
      const headers = { 'idempotency-key': randomUUID() };
      const { accepted } = await eventually(
        () => api.call(routes.ingest, { body, headers }),
        patienceMs,
      );
      totals.events += accepted;
    });
    await Promise.all(sending);
  };
  const search = async (round: number) => {
    const query = {
      from: new Date(Date.now() - searchedMs).toISOString(),
      q: queries[round % queries.length],
    };
    await api.call(routes.searchEvents, { query });
    await api.call(routes.searchCounts, { query: { ...query, field: ['source.ip'] } });
    await api.call(routes.searchSummary, { query });
    await api.call(routes.listAlerts);
    await api.call(routes.listIncidents);
    totals.searches += 3;
  };
  const watch = async () => {
    const { socket, messages } = await openStream(api.url, token);
    await pause(4000, signal);
    socket.close();
    totals.messages += messages.length;
  };

  await Promise.all([
    every(500, signal, send),
    every(2000, signal, (round) => eventually(() => search(round), patienceMs)),
    every(5000, signal, () => eventually(watch, patienceMs)),
  ]);
  return totals;
}
