import { withDeadline } from '@guardianx/messaging';
import { Logger } from '@nestjs/common';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { addProcessMetrics } from './process-metrics';

const logEveryMs = 60_000;

/** Inside the ten seconds that Prometheus waits, so that an outage does not hide the rest. */
const readingDeadlineMs = 7000;

const milestones = ['stored', 'alert'] as const;

type Sample = [labels: Record<string, string>, value: number];

/** The metrics of one process. Nothing here runs between scrapes, or once for each event. */
export class Metrics {
  readonly registry = new Registry();
  private readonly logger = new Logger('Drops');
  private readonly lastLogged = new Map<string, number>();
  private readonly dependencies = new Map<string, () => Promise<unknown>>();

  private readonly handled = new Counter({
    name: 'guardianx_events_total',
    help: 'Events that a stage has handled',
    labelNames: ['stage'],
    registers: [this.registry],
  });

  private readonly drops = new Counter({
    name: 'guardianx_dropped_total',
    help: 'Logs, hits or Kafka records that a stage refused, skipped or set aside',
    labelNames: ['stage', 'reason'],
    registers: [this.registry],
  });

  private readonly searches = new Counter({
    name: 'guardianx_searches_total',
    help: 'Searches that were run, by how they ended',
    labelNames: ['outcome'],
    registers: [this.registry],
  });

  private readonly latencies = new Histogram({
    name: 'guardianx_latency_seconds',
    help: 'Time from intake until a batch was stored, or an alert was raised',
    labelNames: ['until'],
    buckets: [0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 30, 60, 300, 1800],
    registers: [this.registry],
  });

  private readonly requests = new Counter({
    name: 'guardianx_http_requests_total',
    help: 'Requests that a service has answered',
    labelNames: ['component', 'method', 'route', 'status'],
    registers: [this.registry],
  });

  private readonly durations = new Histogram({
    name: 'guardianx_http_request_duration_seconds',
    help: 'Time from the start of a request to the end of its answer',
    labelNames: ['component', 'method', 'route'],
    buckets: [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers: [this.registry],
  });

  constructor() {
    addProcessMetrics(this.registry);
    // A rate takes no notice of the step from no series at all to its first value.
    for (const until of milestones) this.latencies.zero({ until });
    this.gauge(
      'guardianx_dependency_up',
      'Whether a server or a service answers',
      ['dependency'],
      () =>
        Promise.all(
          [...this.dependencies].map(async ([dependency, check]): Promise<Sample> => {
            const [answer] = await Promise.allSettled([
              withDeadline(check(), readingDeadlineMs - 500),
            ]);
            return [{ dependency }, Number(answer.status === 'fulfilled')];
          }),
        ),
    );
  }

  /** A gauge that is read at each scrape. If that fails it is left out, and never shown stale. */
  gauge(name: string, help: string, labelNames: string[], read: () => Promise<Sample[]>): void {
    new Gauge({
      name,
      help,
      labelNames,
      registers: [this.registry],
      async collect() {
        const samples = await withDeadline(read(), readingDeadlineMs).catch(() => []);
        this.reset();
        // A reset leaves a gauge without labels at zero.
        this.remove({});
        for (const [labels, value] of samples) this.set(labels, value);
      },
    });
  }

  watchDependency(name: string, check: () => Promise<unknown>): void {
    this.dependencies.set(name.toLowerCase().replace(/^the /, ''), check);
  }

  observeLatency(until: (typeof milestones)[number], receivedAt: number): void {
    this.latencies.observe({ until }, Math.max(0, Date.now() - receivedAt) / 1000);
  }

  observeRequest(
    labels: { component: string; method: string; route: string },
    status: number,
    seconds: number,
  ): void {
    this.requests.inc({ ...labels, status });
    this.durations.observe(labels, seconds);
  }

  countSearch(outcome: 'complete' | 'timed-out' | 'cancelled' | 'failed'): void {
    this.searches.inc({ outcome });
  }

  countEvents(stage: string, count: number): void {
    this.handled.inc({ stage }, count);
  }

  /** For drops that are intended, or that the sender is told about. */
  countDrop(stage: string, reason: string, count = 1): void {
    if (count > 0) this.drops.inc({ stage, reason }, count);
  }

  /** For drops that nobody else will hear of: they are logged too, at most once a minute. */
  reportDrop(stage: string, reason: string, count: number, detail: string): void {
    this.countDrop(stage, reason, count);
    const key = `${stage}/${reason}`;
    if (Date.now() - (this.lastLogged.get(key) ?? 0) < logEveryMs) return;
    this.lastLogged.set(key, Date.now());
    this.logger.warn(`${stage} dropped ${count} (${reason}): ${detail}`);
  }
}
