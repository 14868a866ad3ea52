import { performance } from 'node:perf_hooks';
import { getHeapStatistics } from 'node:v8';
import { Counter, Gauge, type Registry } from 'prom-client';

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * Each is read at the scrape. prom-client's own set would also wake the process a hundred times a
 * second to sample the event loop, whose busy time says as much and costs nothing.
 */
export function addProcessMetrics(registry: Registry): void {
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  const counter = (name: string, help: string, read: () => number) =>
    new Counter({
      name,
      help,
      registers,
      collect() {
        this.reset();
        this.inc(read());
      },
    });

  counter('process_cpu_seconds_total', 'CPU time of all threads', cpuSeconds);
  counter(
    'nodejs_eventloop_active_seconds_total',
    'Time in which the main thread was not waiting',
    () => performance.eventLoopUtilization().active / 1000,
  );
  gauge('process_start_time_seconds', 'When it started', () => performance.timeOrigin / 1000);
  gauge('process_resident_memory_bytes', 'Resident memory', () => process.memoryUsage.rss());
  gauge(
    'nodejs_heap_size_used_bytes',
    "The main thread's heap",
    () => getHeapStatistics().used_heap_size,
  );
  gauge(
    'nodejs_heap_size_limit_bytes',
    "That heap's limit, with the young generation",
    () => getHeapStatistics().heap_size_limit,
  );
}
