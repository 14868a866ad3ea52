import { Metrics, serviceUnavailable } from '@guardianx/platform';
import { HttpException, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { MessageChannel } from 'node:worker_threads';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import type { SearchOutcome, SearchTask } from './search.worker';

/** Who waits for an answer. */
export interface Asker {
  id: string;
  /** They may not see where people are. */
  hidesAccess?: boolean;
  /** Aborted when they have gone. */
  signal?: AbortSignal;
  /** Given the answer so far, as JSON, while a long search runs. */
  onProgress?: (json: string) => void;
}

type Task = Omit<SearchTask, 'port' | 'reports'>;
type Answered = Extract<SearchOutcome, { answer: unknown }>;

/** A caller's other searches wait, so that nobody can crowd the rest out. */
const searchesPerCaller = 8;

/** Runs searches in worker threads, so that a long scan never delays intake or another request. */
@Injectable()
export class SearchThreads implements OnModuleDestroy {
  private readonly queues = new Map<string, { limit: LimitFunction; searches: number }>();
  private isStopping = false;

  constructor(
    private readonly workers: Piscina<SearchTask, SearchOutcome>,
    private readonly metrics: Metrics,
  ) {}

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await this.workers.destroy();
  }

  async run(task: Task, asker: Asker): Promise<Answered> {
    const queue = this.queues.get(asker.id) ?? { limit: pLimit(searchesPerCaller), searches: 0 };
    this.queues.set(asker.id, queue);
    queue.searches++;
    try {
      return await queue.limit(() => this.runNow(task, asker));
    } catch (error) {
      // A stop ends the threads under a search that outlasted it. That is no fault.
      throw this.isStopping ? serviceUnavailable('search') : error;
    } finally {
      if (--queue.searches === 0) this.queues.delete(asker.id);
    }
  }

  private async runNow(task: Task, { signal, onProgress, hidesAccess }: Asker): Promise<Answered> {
    signal?.throwIfAborted();
    const { port1: ours, port2: port } = new MessageChannel();
    const cancel = () => ours.close();
    signal?.addEventListener('abort', cancel);
    if (onProgress) ours.on('message', onProgress);
    try {
      const reports = onProgress !== undefined;
      return this.settle(
        await this.workers.run({ ...task, reports, hidesAccess, port }, { transferList: [port] }),
      );
    } finally {
      signal?.removeEventListener('abort', cancel);
      // A report that is still on its way must not come after the answer.
      ours.removeAllListeners('message').close();
    }
  }

  private settle(outcome: SearchOutcome): Answered {
    if ('answer' in outcome) {
      this.metrics.countSearch(outcome.isTimedOut ? 'timed-out' : 'complete');
      return outcome;
    }
    if ('refusal' in outcome) {
      const { status, message, offset } = outcome.refusal;
      throw new HttpException({ message, details: { offset } }, status);
    }
    this.metrics.countSearch(outcome.error.name === 'AbortError' ? 'cancelled' : 'failed');
    throw Object.assign(new Error(), outcome.error);
  }
}
