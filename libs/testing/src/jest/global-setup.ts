import { startTestServers, type TestServers } from '../servers';

export const run = globalThis as { testServers?: TestServers };

/** One Kafka and one MongoDB serve the whole run. Each test keeps to a namespace of its own. */
export default async function setUp(): Promise<void> {
  const { KAFKA_BROKERS, MONGODB_URI } = process.env;
  const servers = await startTestServers({ KAFKA_BROKERS, MONGODB_URI });
  run.testServers = servers;
  Object.assign(process.env, servers.env);

  // Jest skips the teardown when it is interrupted, and Ctrl-C does not reach the servers.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => void servers.dispose().finally(() => process.exit(130)));
  }
}
