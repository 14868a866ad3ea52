import { anomalyMethods, messageOf, type AnomalyMethod } from '@guardianx/contracts';
import { Command, InvalidArgumentError, Option } from 'commander';
import { setFlagsFromString } from 'node:v8';
import { measureMonths } from './anomalies/measure-month';
import { CleanUp } from './clean-up';
import { compareWithSec } from './detection/compare-sec';
import { measureSigma } from './detection/sigma-speed';
import { measureIndicators } from './indicators/measure-indicators';
import type { Settings } from './load';
import { measureNab } from './nab/measure-nab';
import { measureParsers } from './parsers';
import { measureGrowth } from './pipeline/growth';
import { measureIdle } from './pipeline/idle';
import { measureLatency } from './pipeline/latency';
import { compareThroughput } from './pipeline/throughput';
import { compareSearch } from './search/compare';
import { arrivals, type Arrival } from './search/corpus';
import { measureSeries } from './series/measure-series';
import { measureScale } from './search/scale';
import { measureStorm } from './storm/measure-storm';
import { mixes, type Mix } from './workload';

interface Options extends Omit<Settings, 'events'> {
  parsers?: true;
  detection?: true;
  sigmaRules: string;
  nab?: true | AnomalyMethod[];
  nabData: string;
  pipeline?: true | Mix;
  peer: boolean;
  shippedRules: boolean;
  latency?: true;
  growth?: true;
  idle?: true;
  indicators?: true;
  months?: true;
  series?: true;
  storm?: true;
  search?: true;
  scale?: true | Arrival;
  events?: number;
  sighted: number;
  delivery: number;
  dataDir?: string;
}

// As `guardianx` sets it.
setFlagsFromString('--no-allocation-site-pretenuring');

const sharedRules = '../shared/data/sigma/rules.tar.gz';
const sharedNab = '../shared/data/nab';

const atLeast = (least: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`Use a whole number of ${least} or more.`);
};

const program = new Command('npm run bench --')
  .description(
    'Measure parsers, detection, anomaly methods, the pipeline, indicators and search, or the parts that are named.',
  )
  .option('--parsers', 'the parsers, which need no servers')
  .option('--detection', "rules beside Debian's sec, and SigmaHQ's rules on Sysmon events")
  .addOption(
    new Option('--nab [method...]', 'anomaly methods on the Numenta Anomaly Benchmark').choices(
      anomalyMethods,
    ),
  )
  .addOption(
    new Option('--pipeline [mix]', 'the whole path, beside OpenSearch indexing').choices(
      Object.keys(mixes),
    ),
  )
  .option('--latency', 'from intake to the alert in a browser, at half of the top rate')
  .option('--growth', 'the cost of an event at ten times the data; not in a plain run')
  .option('--idle', 'CPU and memory with nothing to do')
  .option('--indicators', 'the whole path with a million indicators, beside it with none')
  .option('--months', 'attacks found and false anomalies, in simulated months of a company')
  .option('--series', 'anomaly detection on 100,000 series')
  .option('--storm', '10,000 alerts from one attack: incidents, messages and approvals')
  .option('--search', 'disk and queries, beside OpenSearch')
  .addOption(
    new Option('--scale [arrival]', 'search in a large store; not in a plain run').choices(
      arrivals,
    ),
  )
  .option('--events <count>', 'how many (default: a million; ten for --scale)', atLeast(1000))
  .option('--sigma-rules <file>', "a tar archive of SigmaHQ's rules", sharedRules)
  .option('--nab-data <folder>', "nab: a folder with NAB's data and labels", sharedNab)
  .option('--no-shipped-rules', "pipeline: SigmaHQ's alone, and one that shows the end")
  .option('--no-peer', 'pipeline: leave OpenSearch out')
  .option('--batch <count>', 'pipeline: events in a request', atLeast(1), 1000)
  .option('--senders <count>', 'pipeline: requests under way at once', atLeast(1), 2)
  .option('--sighted <count>', "indicators: how many are the events' own addresses", atLeast(1), 50)
  .option('--delivery <count>', "scale: a trickle's events in one write", atLeast(1), 1000)
  .option('--data-dir <folder>', 'search and scale: keep the loaded stores here, and reuse them')
  .parse();

const options = program.opts<Options>();
const { parsers, detection, nab, months, pipeline, indicators, series, storm, search, scale } =
  options;
const { latency, growth, idle, events = 1_000_000, delivery, dataDir } = options;
const parts = [parsers, detection, nab, months, pipeline, indicators, series, storm, search, scale];
const isPlain = [...parts, latency, growth, idle].every((part) => part === undefined);

const cleanUp = new CleanUp();
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => void cleanUp.run().finally(() => process.exit(130)));
}

/** Each part has the machine to itself. */
async function run(part: () => Promise<void>): Promise<void> {
  if (process.platform !== 'linux') program.error('The benchmark reads from Linux /proc.');
  try {
    await part();
  } catch (error) {
    console.error(`The benchmark failed: ${messageOf(error)}`);
    process.exitCode = 1;
  } finally {
    await cleanUp.run();
  }
}

if (isPlain || parsers) console.log(measureParsers());
if (isPlain || detection) {
  await run(() => compareWithSec(events, cleanUp));
  await run(() => measureSigma(options.sigmaRules, cleanUp));
}
if (isPlain || nab)
  await run(() => measureNab(options.nabData, Array.isArray(nab) ? nab : anomalyMethods));
if (isPlain || months) measureMonths();
const settings = { ...options, events };
for (const mix of Object.keys(mixes) as Mix[]) {
  if (isPlain || pipeline === true || pipeline === mix)
    await run(() => compareThroughput({ ...settings, mix }, cleanUp));
}
if (isPlain || latency) await run(() => measureLatency(settings, cleanUp));
if (growth) await run(() => measureGrowth(settings, cleanUp));
if (isPlain || idle) await run(() => measureIdle(cleanUp));
if (isPlain || indicators) await run(() => measureIndicators(settings, cleanUp));
if (isPlain || series) await run(() => measureSeries(cleanUp));
if (isPlain || storm) await run(() => measureStorm(cleanUp));
if (isPlain || search) await run(() => compareSearch(events, { dataDir, cleanUp }));
for (const arrival of arrivals.filter((it) => scale === true || scale === it)) {
  const corpus = { events: options.events ?? 10_000_000, days: 10, arrival };
  await run(() => measureScale(corpus, delivery, { dataDir, cleanUp }));
}
