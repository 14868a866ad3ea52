import { pause, withDeadline } from '@guardianx/messaging';
import {
  Metrics,
  migrateDatabases,
  serveMetrics,
  startRuntime,
  startService,
  stopRuntime,
  type RunningService,
} from '@guardianx/platform';
import { Logger } from '@nestjs/common';
import { once } from 'node:events';
import { assets } from '../assets';
import { configure } from './configure';
import { drain } from './drain';
import { chooseServices } from './services';

/** Runs services until `stop` aborts, and resolves when they have drained. */
export async function serve(names: string[], stop: AbortSignal): Promise<void> {
  const chosen = chooseServices(names);
  const config = configure();
  const stopAsked = stop.aborted ? Promise.resolve() : once(stop, 'abort').then(() => undefined);
  const metrics = new Metrics();
  if (config.metricsAddress) await serveMetrics(metrics, config.metricsAddress);

  const load = async () => {
    const loaded = await Promise.all(
      chosen.map(async ({ roles, load }) => ({ roles, ...(await load()) })),
    );
    await migrateDatabases(
      config,
      loaded.map(({ service }) => service),
    );
    return loaded;
  };
  const prepared = await Promise.race([
    stopAsked,
    Promise.all([startRuntime(config, metrics, stop), load()]),
  ]);
  // Nothing has been accepted yet, and a migration resumes where it stood.
  if (!prepared) return;

  const [runtime, loaded] = prepared;
  const running: RunningService[] = [];
  const starting = Promise.all(
    loaded.map(async ({ service, roles }) => {
      running.push(await startService(service, { ...runtime, assets, roles }));
      const { host, port } = config.listen[service.name];
      Logger.log(`Listening on ${host}:${port}`, service.name);
    }),
  );
  await Promise.race([starting, stopAsked]);
  await stopAsked;

  Logger.log('Stopping', 'Process');
  const { delayMs, withinMs } = config.drain;
  const finish = async () => {
    // A service that is half started may have joined its groups, so it gets a moment to get whole.
    await Promise.race([starting, pause(withinMs / 2)]);
    await drain(running, config.drain);
    await stopRuntime(runtime);
  };
  // All that was accepted is in Kafka, so giving up on a slow drain loses nothing.
  await withDeadline(finish(), delayMs + withinMs).catch((cause: unknown) => {
    throw new Error(`The stop was not clean: ${(cause as Error).message}`, { cause });
  });
}
