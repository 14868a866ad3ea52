import type { Query, routes } from '@guardianx/contracts';
import { GatewayTimeoutException, Injectable, type OnModuleInit } from '@nestjs/common';
import { Db } from 'mongodb';
import { createBlockIndexes } from '../blocks/block';
import type { QueryOf, Question } from './answers';
import type { ExportPiece, ExportQuery } from './answers/export';
import { SearchThreads, type Asker } from './search-threads';

const defaultTimeoutSeconds = 30;
const deadlineIn = (seconds = defaultTimeoutSeconds) => Date.now() + 1000 * seconds;

@Injectable()
export class SearchService implements OnModuleInit {
  constructor(
    private readonly threads: SearchThreads,
    private readonly db: Db,
  ) {}

  /** Being ready should mean that the first user does not wait for the newest headers and filters. */
  async onModuleInit(): Promise<void> {
    await createBlockIndexes(this.db);
    const asker = { id: 'start-up' };
    const all = { from: '1970-01-01', timeout: 2 };
    await this.ask('events', { ...all, order: 'newest', limit: 50 }, asker);
    await this.ask('summary', { ...all, q: 'source.ip:none' }, asker);
    await this.ask('summary', all, asker);
  }

  /** The answer as JSON, with its `progress`. It is partial if the deadline came first. */
  async ask<Q extends Question>(
    question: Q,
    query: QueryOf<Q> & { timeout?: number },
    asker: Asker,
  ): Promise<string> {
    const task = {
      question,
      query,
      deadline: deadlineIn(query.timeout),
      form: 'json-with-progress',
    } as const;
    return (await this.threads.run(task, asker)).answer as string;
  }

  /** The whole answer as JSON, or a 504. */
  async askWhole<Q extends Question>(
    question: Q,
    query: QueryOf<Q>,
    asker: Asker,
  ): Promise<string> {
    const task = { question, query, deadline: deadlineIn(), form: 'json' } as const;
    const { answer, isTimedOut } = await this.threads.run(task, asker);
    if (!isTimedOut) return answer as string;
    throw new GatewayTimeoutException(
      `The search took over ${defaultTimeoutSeconds} seconds. Narrow its time range.`,
    );
  }

  /** The file, piece by piece. It has no deadline, and ends when its reader leaves. */
  async *export(query: Query<typeof routes.exportEvents>, asker: Asker): AsyncGenerator<string> {
    const rest: ExportQuery = { ...query };
    // Each piece has one, so that rare matches are sent as they are found.
    for (let seconds = 2; rest.limit !== 0;) {
      const task = {
        question: 'export',
        query: rest,
        deadline: deadlineIn(seconds),
        form: 'object',
      } as const;
      const { text, events, nextCursor } = (await this.threads.run(task, asker))
        .answer as ExportPiece;
      yield text;
      if (nextCursor === null) return;
      if (events === 0) seconds *= 2;
      if (rest.limit !== undefined) rest.limit -= events;
      rest.cursor = nextCursor;
    }
  }
}
