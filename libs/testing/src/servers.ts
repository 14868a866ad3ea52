// Jest loads this file for its global set-up, where it applies no path aliases.
// eslint-disable-next-line @nx/enforce-module-boundaries
import { startServers, Supervisor, type ServerAddresses } from '../../local-servers/src';
import { removeFolder, temporaryFolder } from './workspace';

export interface TestServers {
  env: ServerAddresses;
  /** One server, to take down and bring back on the same port. */
  server(name: 'kafka' | 'mongodb'): { stop(): Promise<void>; start(): Promise<void> };
  dispose(): Promise<void>;
}

/** Starts a Kafka and a MongoDB on a temporary folder, except those named in `outside`. */
export async function startTestServers(
  outside: Partial<ServerAddresses> = {},
): Promise<TestServers> {
  const folder = await temporaryFolder();
  const note = (message: string) => process.stderr.write(`${message}\n`);
  const supervisor = await Supervisor.open(folder, { note });
  const dispose = async () => {
    await supervisor.stop();
    await removeFolder(folder);
  };
  try {
    const env = await startServers(supervisor, outside);
    return { env, server: (name) => supervisor.program(name), dispose };
  } catch (error) {
    await dispose();
    throw error;
  }
}
