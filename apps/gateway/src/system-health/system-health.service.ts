import { messageOf, routes, stages, type SystemHealth, type Topic } from '@guardianx/contracts';
import { Bus, lagOf, coalesce } from '@guardianx/messaging';
import { Config, ServiceClient } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';

/** Longer than a service takes to give up on MongoDB, so that its own words come back. */
const deadlineMs = 8000;

const stateOf = (problem: string | null) => ({ ready: problem === null, problem });

/** Asks everything at once, and answers whatever is down. */
@Injectable()
export class SystemHealthService {
  constructor(
    private readonly config: Config,
    private readonly client: ServiceClient,
    private readonly bus: Bus,
  ) {}

  readonly read = coalesce(async (): Promise<SystemHealth> => {
    const upstreams = Object.keys(this.config.upstreams) as (keyof Config['upstreams'])[];
    const [asked, consumers] = await Promise.all([
      Promise.all(upstreams.map((name) => this.askService(name))),
      Promise.all(Object.entries(stages).map(([name, topic]) => this.askStage(name, topic))),
    ]);
    const storage = asked.find((service) => service.storage)?.storage;
    const hasKafka = consumers.some(({ lag }) => lag !== null);
    const kafka = stateOf(hasKafka ? null : 'The gateway cannot reach Kafka');
    const mongodb = stateOf(storage ? null : 'No service can reach MongoDB');
    const services = [
      { name: 'gateway', ...kafka, storageBytes: null },
      ...asked.map(({ storage, ...service }) => ({
        ...service,
        // Search reads the database that is counted under ingestion.
        storageBytes: service.name === 'search' ? null : (storage?.bytes ?? null),
      })),
    ];
    return {
      healthy:
        [mongodb, ...services].every(({ ready }) => ready) &&
        consumers.every(({ running }) => running),
      kafka,
      mongodb: { ...mongodb, disk: storage?.disk ?? null },
      services,
      stages: consumers,
    };
  });

  private async askService(name: keyof Config['upstreams']) {
    const signal = AbortSignal.timeout(deadlineMs);
    const [problem, own] = await Promise.all([
      this.client.askOf(name, routes.checkReady, signal).then(() => null, messageOf),
      this.client.askOf(name, routes.getOwnStorage, signal).catch(() => undefined),
    ]);
    return { name, ...stateOf(problem), storage: own?.storage };
  }

  private async askStage(name: string, topic: Topic): Promise<SystemHealth['stages'][number]> {
    try {
      const [lag, running] = await Promise.all([
        lagOf(this.bus, topic, name),
        this.bus.areRunning([name]),
      ]);
      return { name, topic: topic.name, running, lag };
    } catch {
      return { name, topic: topic.name, running: null, lag: null };
    }
  }
}
