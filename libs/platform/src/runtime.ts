import { Bus, KafkaUnavailableError, pause } from '@guardianx/messaging';
import { AccessTable } from './access/access-table';
import type { Config } from './config';
import type { Metrics } from './telemetry/metrics';

/** What the services in one process share. */
export interface Runtime {
  config: Config;
  bus: Bus;
  access: AccessTable;
  metrics: Metrics;
  /** Aborts when the process is asked to stop. */
  draining: AbortSignal;
}

/** Resolves once Kafka is there and the access table has been read to its end. */
export async function startRuntime(
  config: Config,
  metrics: Metrics,
  draining: AbortSignal,
): Promise<Runtime> {
  const bus = new Bus({
    ...config.kafka,
    onDeadLetter: (stage) => metrics.countDrop(stage, 'dead-letter'),
  });
  await bus.connect();

  const access = new AccessTable(bus, config.secret);
  for (;;) {
    try {
      await access.catchUp();
      return { config, bus, access, metrics, draining };
    } catch (error) {
      if (!(error instanceof KafkaUnavailableError)) throw error;
      await pause(500);
    }
  }
}

export async function stopRuntime({ access, bus }: Runtime): Promise<void> {
  await access.stop();
  await bus.close();
}
