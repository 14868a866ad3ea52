import {
  readConfig,
  ServiceLogger,
  startRuntime,
  startService,
  stopRuntime,
  type RunningService,
  type Runtime,
} from '@guardianx/platform';
import { Logger } from '@nestjs/common';
import { assets } from '../assets';
import { chooseServices } from './services';

/** All that was accepted is in Kafka, so giving up on a slow drain loses nothing. */
const drainMs = 10_000;

function stopOnSignal(runtime: Runtime, running: RunningService[]): void {
  const stop = async () => {
    setTimeout(() => process.exit(1), drainMs).unref();
    await Promise.all(running.map((service) => service.close()));
    await stopRuntime(runtime);
    process.exit(0);
  };
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void (stopping ??= stop()));
}

export async function serve(names: string[]): Promise<void> {
  const chosen = chooseServices(names);
  const config = readConfig(process.env);
  Logger.overrideLogger(new ServiceLogger());

  const [runtime, loaded] = await Promise.all([
    startRuntime(config),
    Promise.all(chosen.map(async ({ roles, load }) => ({ roles, ...(await load()) }))),
  ]);
  const running = await Promise.all(
    loaded.map(({ service, roles }) => startService(service, { ...runtime, assets, roles })),
  );
  stopOnSignal(runtime, running);
  for (const { service } of loaded) {
    const { host, port } = config.listen[service.name];
    Logger.log(`Listening on ${host}:${port}`, service.name);
  }
}
