import {
  outsideServers,
  reservePorts,
  setting,
  startServers,
  Supervisor,
} from '@guardianx/local-servers';
import { misspellingsIn, readAllSettings } from '@guardianx/platform/settings';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { stopSignal } from '../stop-signal';
import { addressesOf, checkAddresses, metricsPorts, urlOf, type Addresses } from './addresses';
import type { UpOptions } from './options';
import { secretOf } from './secret';
import { servicePrograms } from './services';
import { startDemo, welcome } from './welcome';

const note = (message: string) => console.error(message);

/** Tells other commands, such as `ingest`, where the folder's instance is. */
const instanceFile = (dataDir: string) => join(dataDir, 'instance.json');

/** Fails now, so that nobody waits through an install to hear of a mistake. */
function checkSettings(): void {
  for (const [name, warning] of misspellingsIn(process.env)) {
    note(warning);
    // Each service would say it again.
    process.env[name] = '';
  }
  readAllSettings(process.env);
}

async function start(
  supervisor: Supervisor,
  addresses: Addresses,
  { demo }: UpOptions,
  signal: AbortSignal,
): Promise<void> {
  const { dataDir } = supervisor;
  const url = urlOf(addresses.gateway);
  await checkAddresses(addresses);
  reservePorts(addresses.gateway.port, addresses.syslog.port, ...metricsPorts());
  const secret = setting('GUARDIANX_SECRET') ?? (await secretOf(dataDir));
  const describe = (more = {}) =>
    writeFile(instanceFile(dataDir), `${JSON.stringify({ version: 1, url, ...more })}\n`);
  await describe();

  const outside = outsideServers();
  const servers = await startServers(supervisor, outside);
  // More partitions only help more replicas, and a broker on loopback has none to share with.
  const partitions = outside.KAFKA_BROKERS ? undefined : (setting('GUARDIANX_PARTITIONS') ?? 1);
  const { api, pipeline, pipelineUrls } = await servicePrograms(addresses, {
    ...servers,
    ...(partitions === undefined ? {} : { GUARDIANX_PARTITIONS: partitions }),
    GUARDIANX_SECRET: secret,
  });

  // For `backup`. The address of an outside server is left out, as it may hold a password.
  const settings = {
    GUARDIANX_NAMESPACE: setting('GUARDIANX_NAMESPACE') ?? '',
    KAFKA_BROKERS: outside.KAFKA_BROKERS ? undefined : servers.KAFKA_BROKERS,
    MONGODB_URI: outside.MONGODB_URI ? undefined : servers.MONGODB_URI,
  };
  await describe({ pipeline: pipelineUrls, settings });
  note('Starting the services');
  // The API comes last, so that its being ready means that everything is.
  await supervisor.start(...pipeline);
  await supervisor.start(api);
  if (demo) await startDemo(url, secret, signal);
  console.log(await welcome(addresses, dataDir, secret, signal));
}

/** Runs the whole product on one data folder until it is told to stop. */
export async function up(options: UpOptions): Promise<void> {
  const addresses = addressesOf(options);
  checkSettings();
  const dataDir = resolve(options.dataDir);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });

  const signal = stopSignal(['SIGINT', 'SIGTERM', 'SIGHUP']);
  const stopAsked = new Promise((done) => signal.addEventListener('abort', done));
  // Signal handlers do not keep Node running, and between restarts nothing else might.
  const keepAlive = setInterval(() => undefined, 60_000);
  let supervisor: Supervisor | undefined;
  let starting: Promise<void> | undefined;
  try {
    supervisor = await Supervisor.open(dataDir, { note, signal });
    starting = start(supervisor, addresses, options, signal);
    await Promise.race([starting, stopAsked]);
    await stopAsked;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (supervisor) {
      if (signal.aborted) note('Stopping');
      await supervisor.stopPrograms();
      // A start that was cut short must be over before the folder is free for the next.
      await Promise.allSettled([starting]);
      await rm(instanceFile(dataDir), { force: true });
      await supervisor.stop();
    }
    clearInterval(keepAlive);
  }
}
