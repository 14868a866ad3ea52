import { join } from 'node:path';
import { setting } from './install/cache';
import { prepareKafka } from './kafka/server';
import { prepareMongodb } from './mongodb/server';
import type { Supervisor } from './processes/supervisor';

/** Where the servers are, under the names of the variables that tell the services so. */
export interface ServerAddresses {
  KAFKA_BROKERS: string;
  MONGODB_URI: string;
}

/** The servers that the operator has named in the environment. */
export const outsideServers = (): Partial<ServerAddresses> => ({
  KAFKA_BROKERS: setting('KAFKA_BROKERS'),
  MONGODB_URI: setting('MONGODB_URI'),
});

/** Installs and starts, in the supervisor's data folder, each server that is not in `outside`. */
export async function startServers(
  supervisor: Supervisor,
  outside: Partial<ServerAddresses>,
): Promise<ServerAddresses> {
  const { dataDir, progress } = supervisor;
  const use = (address: string) => ({ address, program: undefined });
  // One after the other, because two conda installs at once contend for one package cache.
  const mongodb = outside.MONGODB_URI
    ? use(outside.MONGODB_URI)
    : await prepareMongodb(join(dataDir, 'mongodb'), progress);
  const kafka = outside.KAFKA_BROKERS
    ? use(outside.KAFKA_BROKERS)
    : await prepareKafka(join(dataDir, 'kafka'), progress);

  const programs = [kafka, mongodb].flatMap(({ program }) => program ?? []);
  if (programs.length > 0) {
    progress.note(`Starting ${programs.map(({ title }) => title).join(' and ')}`);
    await supervisor.start(...programs);
  }
  return { KAFKA_BROKERS: kafka.address, MONGODB_URI: mongodb.address };
}
