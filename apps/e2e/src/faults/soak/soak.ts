import { routes } from '@guardianx/contracts';
import { removeFolder, temporaryFolder } from '@guardianx/testing';
import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import { loadavg } from 'node:os';
import type { CleanUp } from '../../bench/clean-up';
import { machine, median, row, whole } from '../../bench/report';
import { Cluster } from '../cluster/cluster';
import { together } from '../cluster/layouts';
import { caughtUp, residentMiB } from '../cluster/observe';
import { flatBelow, growthPerMinute, isFlat, secondHalf } from './growth';
import { applyLoad, type Totals } from './load';
import {
  installProbe,
  keepProfiles,
  readProbe,
  sampleEveryMs,
  startTracing,
  type Sample,
} from './probe';

export const shortestMinutes = 3;

interface Series {
  label: string;
  samples: Sample[];
  /** The servers have none: they are meant to fill the caches and heaps that they are given. */
  limit?: number;
}

/** Prints a row for each, and says whether all that have a limit are flat. */
function report(series: Series[], began: number, ended: number): boolean {
  console.log(row('MiB', 'First half', 'Second half', 'At the end', 'A minute', 'Limit', ''));
  const verdicts = series.map(({ label, samples, limit }) => {
    const judged = secondHalf(samples, began, ended);
    const earlier = samples.filter(([time]) => time >= began && time < (began + ended) / 2);
    const sizes = [earlier, judged, judged.slice(-3)].map((part) =>
      median(part.map(([, size]) => size)).toFixed(1),
    );
    const passes = limit === undefined || isFlat(judged, limit);
    const verdict = limit === undefined ? [] : [String(limit), passes ? 'flat' : 'NOT FLAT'];
    console.log(row(label, ...sizes, growthPerMinute(judged).toFixed(2), ...verdict));
    return passes;
  });
  return verdicts.every(Boolean);
}

/** Memory that is flat because nothing was done would prove nothing. */
async function checkWork(cluster: Cluster, totals: Totals): Promise<string> {
  const { api } = cluster;
  await caughtUp(cluster);
  const stored = await api.call(routes.summariseEvents, { query: { ownSignIns: false } });
  const sent = stored.sources.filter(({ source }) => !/guardianx/i.test(source));
  strictEqual(
    sent.reduce((sum, { count }) => sum + count, 0),
    totals.events,
    'Not every accepted event was stored once',
  );
  const { total: alerts } = await api.call(routes.listAlerts);
  ok(alerts > 0 && totals.messages > 0, 'No alert was raised, or the stream was silent');
  const { events, searches, messages } = totals;
  return `${whole(events)} events, ${whole(alerts)} alerts, ${whole(searches)} searches, ${whole(messages)} live messages`;
}

export async function soak(
  { minutes, rate }: { minutes: number; rate: number },
  cleanUp: CleanUp,
): Promise<boolean> {
  const folder = await temporaryFolder();
  cleanUp.add(() => removeFolder(folder));
  console.log(`Soaking for ${minutes} minutes, on ${machine(loadavg()[0] ?? 0)}`);
  // At their usual size the caches of search would take hours to fill, and look like a leak.
  const settings = { ...installProbe(folder), GUARDIANX_SEARCH_CACHE_MIB: '2' };
  const cluster = await Cluster.start({ layout: together, brokers: 1, settings }, cleanUp);

  const processes = cluster.processes();
  const resident = new Map([...processes.keys()].map((name) => [name, [] as Sample[]]));
  const sampler = setInterval(() => {
    for (const [name, { pid }] of processes)
      resident.get(name)?.push([Date.now(), residentMiB(pid)]);
  }, sampleEveryMs).unref();
  const began = Date.now();
  setTimeout(() => startTracing(folder), minutes * 30_000).unref();
  const totals = await applyLoad(cluster, rate, AbortSignal.timeout(Math.round(minutes * 60_000)));
  const ended = Date.now();
  clearInterval(sampler);

  const series = [...processes].flatMap(([name, { pid }]): Series[] => {
    const all = { label: `${name}, resident`, samples: resident.get(name) ?? [] };
    if (!cluster.members.has(name)) return [all];
    const threads = [...readProbe(folder, pid)].map(([thread, samples]) => ({
      label: thread === 0 ? '  kept by its main thread' : `  kept by worker ${thread}`,
      samples,
      limit: flatBelow.kept,
    }));
    return [{ ...all, limit: flatBelow.resident }, ...threads];
  });
  const isAllFlat = report(series, began, ended);
  if (!isAllFlat)
    console.log(`Heap profiles of the second half are in ${await keepProfiles(folder)}`);
  deepStrictEqual(cluster.processes(), processes, 'A process was restarted');
  console.log(await checkWork(cluster, totals));
  const keptUp = totals.events > 0.9 * rate * minutes * 60;
  if (!keptUp) console.log(`That is less than ${whole(rate)} events a second`);
  return isAllFlat && keptUp;
}
