import type { Query, routes } from '@guardianx/contracts';
import { HttpException, Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Db } from 'mongodb';
import { MessageChannel } from 'node:worker_threads';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import { createBlockIndexes } from '../blocks/block';
import type { QueryOf, Question } from './answers';
import type { ExportPiece, ExportQuery } from './answers/export';
import type { SearchOutcome, SearchTask } from './search.worker';

/** Who waits for an answer. */
export interface Asker {
  id: string;
  /** Aborted when they have gone. */
  signal?: AbortSignal;
  /** Given the answer so far, as JSON, while a long search runs. */
  onProgress?: (json: string) => void;
}

const defaultTimeoutSeconds = 30;
/** A caller's other searches wait, so that nobody can crowd the rest out. */
const searchesPerCaller = 8;

/** Runs searches in worker threads, so that a long scan never delays intake or another request. */
@Injectable()
export class SearchService implements OnModuleInit, OnModuleDestroy {
  private readonly queues = new Map<string, LimitFunction>();

  constructor(
    private readonly workers: Piscina<SearchTask, SearchOutcome>,
    private readonly db: Db,
  ) {}

  async onModuleInit(): Promise<void> {
    await createBlockIndexes(this.db);
    // Being ready should mean that the first dashboard does not wait for a worker to load and connect.
    const asker = { id: 'warm-up' };
    await Promise.all([
      this.ask('events', { order: 'newest', limit: 1 }, asker),
      this.ask('summary', {}, asker),
    ]);
  }

  async onModuleDestroy(): Promise<void> {
    await this.workers.destroy();
  }

  /** The answer as JSON, with its `progress`. It is partial if the deadline came first. */
  ask<Q extends Question>(
    question: Q,
    query: QueryOf<Q> & { timeout?: number },
    asker: Asker,
  ): Promise<string> {
    const mode = asker.onProgress ? 'running' : 'partial';
    const timeoutMs = 1000 * (query.timeout ?? defaultTimeoutSeconds);
    return this.queue({ question, query, timeoutMs, mode }, asker);
  }

  /** The whole answer as JSON, or a 504. */
  askWhole<Q extends Question>(question: Q, query: QueryOf<Q>, asker: Asker): Promise<string> {
    const timeoutMs = 1000 * defaultTimeoutSeconds;
    return this.queue({ question, query, timeoutMs, mode: 'whole' }, asker);
  }

  /** The file, piece by piece. It has no deadline, and ends when its reader leaves. */
  async *export(query: Query<typeof routes.exportEvents>, asker: Asker): AsyncGenerator<string> {
    const rest: ExportQuery = { ...query };
    // A piece that is cut short keeps the connection alive while a rare match is looked for.
    for (let timeoutMs = 2000; rest.limit !== 0;) {
      const json = await this.queue(
        { question: 'export', query: rest, timeoutMs, mode: 'partial' },
        asker,
      );
      const { text, events, nextCursor } = JSON.parse(json) as ExportPiece;
      yield text;
      if (nextCursor === null) return;
      if (events === 0) timeoutMs *= 2;
      if (rest.limit !== undefined) rest.limit -= events;
      rest.cursor = nextCursor;
    }
  }

  private async queue(task: Omit<SearchTask, 'port'>, asker: Asker): Promise<string> {
    const deadline = Date.now() + task.timeoutMs;
    const queue = this.queues.get(asker.id) ?? pLimit(searchesPerCaller);
    this.queues.set(asker.id, queue);
    try {
      return await queue(() => this.run({ ...task, timeoutMs: deadline - Date.now() }, asker));
    } finally {
      if (queue.activeCount + queue.pendingCount <= 1) this.queues.delete(asker.id);
    }
  }

  private async run(
    task: Omit<SearchTask, 'port'>,
    { signal, onProgress }: Asker,
  ): Promise<string> {
    signal?.throwIfAborted();
    const { port1: ours, port2: port } = new MessageChannel();
    const cancel = () => ours.close();
    signal?.addEventListener('abort', cancel);
    if (onProgress) ours.on('message', onProgress);
    try {
      const outcome = await this.workers.run({ ...task, port }, { transferList: [port] });
      if ('json' in outcome) return outcome.json;
      if ('error' in outcome) throw Object.assign(new Error(), outcome.error);
      const { status, message, offset } = outcome.refusal;
      throw new HttpException({ message, details: { offset } }, status);
    } finally {
      signal?.removeEventListener('abort', cancel);
      ours.off('message', onProgress ?? cancel).close();
    }
  }
}
