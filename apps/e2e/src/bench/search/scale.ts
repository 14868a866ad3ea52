import { limits, routes } from '@guardianx/contracts';
import type { Client } from '@guardianx/testing';
import { strictEqual } from 'node:assert';
import { loadavg } from 'node:os';
import { machine, median, row, whole } from '../report';
import { usageOf } from '../usage';
import { lastDays, type Corpus, type Range } from './corpus';
import type { Surroundings } from './folders';
import { addressHits, rareAddress, samples } from './planted';
import { bulkDelivery, Store } from './store';
import { ask, timed, verdict } from './timing';

const timeout = limits.searchSeconds;

interface Call {
  title: string;
  targetMs: number;
  /** Gives how many events it found. The first call is sample 0. */
  count: (app: Client, sample: number) => Promise<number>;
  expected: number;
}

function callsFor({ events, days }: Corpus): Call[] {
  const page = async (app: Client, q?: string) =>
    (await ask(app, routes.searchEvents, { ...lastDays(days), q, timeout })).logs.length;
  const cards = (range: Range) => async (app: Client) =>
    (await ask(app, routes.summariseEvents, range)).total;
  const address = (app: Client, index: number) => page(app, `source.ip:${rareAddress(index)}`);
  const rare = { targetMs: 300, expected: addressHits };
  const inLastDay = Math.floor(events / days);
  return [
    { title: 'Newest page', targetMs: 100, count: (app) => page(app), expected: 50 },
    { title: 'Cards, 24 hours', targetMs: 100, count: cards(lastDays(1)), expected: inLastDay },
    { title: 'Cards, everything', targetMs: 100, count: cards(lastDays(days)), expected: events },
    { title: 'Rare address, asked again', count: (app) => address(app, 0), ...rare },
    { title: 'Rare address, new each time', count: address, ...rare },
  ];
}

async function latencyRow(store: Store, call: Call): Promise<string> {
  const { title, targetMs, count, expected } = call;
  await store.restart();
  const times: number[] = [];
  for (let sample = 0; sample <= samples; sample++) {
    const { ms, answer } = await timed(() => count(store.app, sample));
    strictEqual(answer, expected, `${title}: found ${answer} events of ${expected}`);
    times.push(ms);
  }
  const [first = NaN, ...later] = times;
  const warm = median(later);
  const verdicts = [first, warm].map((ms) => verdict(ms <= targetMs));
  return row(title, first.toFixed(1), warm.toFixed(1), String(targetMs), ...verdicts);
}

/** Single characters in order, which no filter can rule out or confirm for a block. */
async function scan(app: Client, range: Range): Promise<void> {
  const query = { ...range, q: 'rawLog:*7*7*7*', timeout };
  const { total } = await ask(app, routes.searchSummary, query);
  if (total === 0) throw new Error('The full scan found nothing');
}

async function exportAll(app: Client, range: Range): Promise<void> {
  const query = { ...range, format: 'jsonl' } as const;
  const response = await app.request(routes.exportEvents, { query });
  if (!response.ok || !response.body) throw new Error(`Export answered ${await response.text()}`);
  let lines = 0;
  for await (const chunk of response.body) {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    for (let at = -1; (at = bytes.indexOf('\n', at + 1)) >= 0;) lines++;
  }
  const { total } = await ask(app, routes.summariseEvents, range);
  strictEqual(lines, total, `The export has ${lines} events of ${total}`);
}

/** After a restart, since a process's peak is that of its whole life. */
async function memoryRow(store: Store, title: string, work: () => Promise<void>): Promise<string> {
  await store.restart();
  const pid = Number(store.app.pids().api);
  const before = usageOf(pid);
  const { ms } = await timed(work);
  const after = usageOf(pid);
  const seconds = [ms / 1000, after.cpuSeconds - before.cpuSeconds].map((it) => it.toFixed(1));
  return row(title, whole(before.peakMiB), whole(after.peakMiB), ...seconds);
}

/** Times the usual calls in a large store, and watches memory as the range that is read grows. */
export async function measureScale(
  corpus: Corpus,
  trickleDelivery: number,
  surroundings: Surroundings,
): Promise<void> {
  const { events, days, arrival } = corpus;
  const [loadBefore = 0] = loadavg();
  const delivery = arrival === 'bulk' ? bulkDelivery : trickleDelivery;
  const store = await Store.open(corpus, delivery, surroundings);
  const bytes = (await store.diskBytes()) / events;

  console.log(`\n${machine(loadBefore)}`);
  console.log(
    `${whole(events)} events over ${days} days, ${arrival}, about ${whole(delivery)} to a write; ` +
      `${bytes.toFixed(1)} bytes each on disk\n`,
  );
  console.log(row('After a restart', 'first ms', 'warm ms', 'target ms', 'first', 'warm'));
  for (const call of callsFor(corpus)) console.log(await latencyRow(store, call));

  console.log(`\n${row('The search process', 'idle MiB', 'peak MiB', 'seconds', 'CPU s')}`);
  for (const [name, work] of Object.entries({ 'Full scan': scan, Export: exportAll })) {
    for (const share of [0.1, 0.5, 1]) {
      const title = `${name}, ${share * 100}% of the range`;
      console.log(await memoryRow(store, title, () => work(store.app, lastDays(days * share))));
    }
  }
}
