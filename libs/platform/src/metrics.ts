import { Logger } from '@nestjs/common';
import { Counter, Registry } from 'prom-client';

const logEveryMs = 60_000;

/** The counters of one process. */
export class Metrics {
  readonly registry = new Registry();
  private readonly logger = new Logger('Drops');
  private readonly lastLogged = new Map<string, number>();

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
