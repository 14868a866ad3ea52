import { eventually } from '@guardianx/testing';
import { ok } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { whole } from '../../bench/report';
import { patienceMs } from '../cluster/cluster';
import { caughtUp, handledBy } from '../cluster/observe';
import { freeze, thaw } from '../cluster/strike';
import type { Batch } from '../trial/numbered-traffic';
import type { Answer, Shipper } from '../trial/shipper';
import type { FaultCase, Scene } from '../trial/trial';
import { memoryBoundMiB } from '../trial/verdict';
import { backlogLimit, oneBroker } from './plans';

type Answered = [Batch, Answer];

const batchSize = 1000;
const floodSeconds = 20;

/** In events a second, from the first request to the last commit. */
async function measureCapacity({ cluster, shipper }: Scene, events: number): Promise<number> {
  const batches = Array.from({ length: events / batchSize }, () => shipper.nextBatch(batchSize));
  const began = performance.now();
  const before = shipper.eventsAcknowledged;
  await shipper.deliverAll(batches);
  await caughtUp(cluster);
  return (shipper.eventsAcknowledged - before) / ((performance.now() - began) / 1000);
}

async function offerOnce(shipper: Shipper, size: number): Promise<Answered> {
  const batch = shipper.nextBatch(size);
  return [batch, await shipper.offer(batch)];
}

/** Offers events by the clock, with no regard for answers. Gives the rate that it reached. */
async function flood(shipper: Shipper, rate: number) {
  const offers: Promise<Answered>[] = [];
  const began = performance.now();
  const elapsed = () => (performance.now() - began) / 1000;
  const offered = () => offers.length * batchSize;
  while (offered() < rate * floodSeconds) {
    await sleep(10);
    const due = rate * Math.min(floodSeconds, elapsed());
    while (offered() < due) offers.push(offerOnce(shipper, batchSize));
  }
  const reached = offered() / elapsed();
  return { reached, answered: await Promise.all(offers) };
}

const batchesThatGot = (wanted: Answer, answered: Answered[]) =>
  answered.flatMap(([batch, answer]) => (answer === wanted ? batch : []));

/** Samples how many events are acknowledged and not stored, until the result is called for the peak. */
async function watchBacklog({ cluster, shipper }: Scene): Promise<() => number> {
  const sample = async () => {
    const acknowledged = shipper.eventsAcknowledged;
    return acknowledged - (await handledBy(cluster, 'store', 'store'));
  };
  const atRest = await sample();
  let peak = 0;
  const note = (now: number) => (peak = Math.max(peak, now - atRest));
  const timer = setInterval(() => void sample().then(note, () => undefined), 1000).unref();
  return () => {
    clearInterval(timer);
    return peak;
  };
}

/** A refused batch is given up, and must not be stored. One whose fate is unknown is sent again. */
const tenfold: FaultCase = {
  name: 'overload: ten times the capacity',
  plan: oneBroker,
  async disturb(scene) {
    const { shipper } = scene;
    // The first round is for the compiler to warm up on.
    await measureCapacity(scene, backlogLimit / 4);
    const capacity = await measureCapacity(scene, backlogLimit);
    const peakBacklog = await watchBacklog(scene);
    const rate = 10 * capacity;
    const { reached, answered } = await flood(shipper, rate);
    const backlog = peakBacklog();
    await shipper.deliverAll(batchesThatGot('unknown', answered));

    const refused = batchesThatGot('refused', answered).length;
    const seen =
      `takes ${whole(capacity)} events a second, and was offered ${whole(reached)}; ` +
      `${whole(refused)} of ${whole(answered.length)} requests got 429; backlog at most ${whole(backlog)}`;
    ok(reached > 0.9 * rate, `The sender could not keep up: ${seen}`);
    ok(refused > 0, `Nothing was refused: ${seen}`);
    ok(backlog > 0 && backlog < 1.5 * backlogLimit, `The backlog was not held: ${seen}`);
    return seen;
  },
};

/** Offers more than a process may hold, in crowds of 5 MB requests. A dozen fit, and get no answer. */
async function offerCrowds(shipper: Shipper): Promise<Promise<Answered>[]> {
  const crowd = 30;
  const offers: Promise<Answered>[] = [];
  let answered = 0;
  while (offers.length * 5 < memoryBoundMiB) {
    for (let sent = 0; sent < crowd; sent++)
      offers.push(offerOnce(shipper, 50_000).finally(() => answered++));
    await eventually(() => ok(offers.length - answered < crowd / 2), patienceMs);
  }
  return offers;
}

/** Nothing answers the gateway, so it would keep every body that it is sent. */
const hangingIntake: FaultCase = {
  name: 'overload: a flood while intake hangs',
  plan: oneBroker,
  async disturb({ cluster, shipper }) {
    const intake = cluster.process('intake');
    await freeze(intake);
    const offers = await offerCrowds(shipper).finally(() => thaw(intake));
    // A frozen intake can have refused none of them.
    ok(shipper.answers.refused > 0, 'The gateway refused nothing');
    const answered = await Promise.all(offers);
    await shipper.deliverAll(batchesThatGot('unknown', answered));
    const refused = batchesThatGot('refused', answered).length;
    return `${refused} of ${offers.length} requests of 5 MB got 429`;
  },
};

export const overloads = [tenfold, hangingIntake];
