import { routes } from '@guardianx/contracts';
import type { Client, Instance } from '@guardianx/testing';
import { loadavg } from 'node:os';
import { address } from '../company';
import { machine, median, row, whole } from '../report';
import { lastDays, type Corpus } from './corpus';
import type { Surroundings } from './folders';
import { OpenSearch } from './opensearch';
import { samples } from './planted';
import { comparisons, fromAddress, type Comparison, type Question } from './questions';
import { assertSameHits, type Hit } from './same-answers';
import { bulkDelivery, Store } from './store';
import { ask, timed, verdict } from './timing';

const range = lastDays(1);
/** Both runtimes need many calls to reach their speed. */
const warmUpRounds = 500;
/** Keeps each API key under its rate limit. */
const roundsPerKey = 100;

const limitOf = ({ countBy }: Question) => (countBy ? 10 : 50);

async function askOurs(app: Client, question: Question): Promise<Hit[]> {
  const query = { ...range, q: question.q, limit: limitOf(question) };
  if (!question.countBy) {
    const { logs } = await ask(app, routes.searchEvents, query);
    return logs.map(({ id, timestamp }) => ({ name: id, rank: timestamp }));
  }
  const field = [question.countBy.ours];
  const { fields } = await ask(app, routes.searchCounts, { ...query, field });
  return (fields[0]?.values ?? []).map(({ value, count }) => ({ name: value, rank: count }));
}

function theirQuery({ filter }: Question): object {
  const inRange = { range: { timestamp: { gte: range.from, lte: range.to } } };
  return { bool: { filter: filter ? [inRange, filter] : [inRange] } };
}

async function askTheirs(index: OpenSearch, question: Question): Promise<Hit[]> {
  const [query, size] = [theirQuery(question), limitOf(question)];
  if (!question.countBy) {
    const { hits } = await index.search({ query, size, sort: { timestamp: 'desc' } });
    return hits.hits.map(({ _id, _source }) => ({ name: _id, rank: _source.timestamp }));
  }
  const aggs = { values: { terms: { field: question.countBy.theirs, size } } };
  const { aggregations } = await index.search({ query, size: 0, aggs });
  const buckets = aggregations?.values.buckets ?? [];
  return buckets.map(({ key, doc_count }) => ({ name: key, rank: doc_count }));
}

/** A page shows only the newest matches, so the two must also agree on how many there are. */
async function checkTotals(app: Client, index: OpenSearch, question: Question, known?: number) {
  const { total } = await ask(app, routes.searchSummary, { ...range, q: question.q });
  const theirs = await index.count(theirQuery(question));
  if (total === theirs && total === (known ?? total)) return;
  const expected = known === undefined ? '' : `, where there are ${known}`;
  throw new Error(`"${question.q ?? ''}" finds ${total}, and ${theirs} in OpenSearch${expected}`);
}

async function race(app: Client, index: OpenSearch, { title, question }: Comparison) {
  const times = { ours: [] as number[], theirs: [] as number[] };
  for (let sample = 1; sample <= samples; sample++) {
    const asked = question(sample);
    const ours = await timed(() => askOurs(app, asked));
    const theirs = await timed(() => askTheirs(index, asked));
    assertSameHits(ours.answer, theirs.answer, limitOf(asked), title);
    times.ours.push(ours.ms);
    times.theirs.push(theirs.ms);
  }
  await checkTotals(app, index, question(samples), question(samples).hits);
  return { ours: median(times.ours), theirs: median(times.theirs) };
}

async function warmUp(app: Instance, index: OpenSearch): Promise<void> {
  let client: Client = app;
  for (let round = 0; round < warmUpRounds; round++) {
    if (round % roundsPerKey === 0) {
      const { token } = await app.call(routes.createApiKey, {
        body: { name: 'warm-up', scopes: ['events:read'] },
      });
      client = app.as(token);
    }
    // Asking for one value alone would leave the reading of stored events cold.
    const ordinary = fromAddress(address(49_999 - round));
    await askTheirs(index, ordinary);
    await askOurs(client, ordinary);
    for (const { question, target } of comparisons) {
      await askTheirs(index, question(0));
      // The rows with no target can take us half a second each.
      if (target !== undefined || round % 50 === 0) await askOurs(client, question(0));
    }
  }
}

function resultRow(title: string, { ours = NaN, theirs = NaN }, target?: number): string {
  const ratio = ours / theirs;
  const judged = target === undefined ? [] : [target.toFixed(2), verdict(ratio <= target)];
  return row(title, ours.toFixed(1), theirs.toFixed(1), ratio.toFixed(2), ...judged);
}

/** Puts the same events in both stores, and asks both the same questions. */
export async function compareSearch(events: number, surroundings: Surroundings): Promise<void> {
  const [loadBefore = 0] = loadavg();
  const corpus: Corpus = { events, days: 1, arrival: 'bulk' };
  const index = await OpenSearch.open(corpus, surroundings);
  const theirs = (await index.diskBytes()) / events;
  const store = await Store.open(corpus, bulkDelivery, surroundings);
  const ours = (await store.diskBytes()) / events;
  const { app } = store;

  console.log(`\n${machine(loadBefore)}`);
  console.log(`Search in ${whole(events)} events; medians of ${samples} calls\n`);
  console.log(row('', 'GuardianX', 'OpenSearch', 'ratio', 'target'));
  console.log(resultRow('Disk, bytes an event', { ours, theirs }, 1 / 3));

  await checkTotals(app, index, {}, events);
  await warmUp(app, index);
  for (const comparison of comparisons) {
    const medians = await race(app, index, comparison);
    console.log(resultRow(`${comparison.title}, ms`, medians, comparison.target));
  }
  console.log('Both gave the same answers.');
}
