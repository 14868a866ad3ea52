import { limits, type Paging, type Query, type routes } from '@guardianx/contracts';
import {
  BadRequestException,
  GatewayTimeoutException,
  Injectable,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import { Db } from 'mongodb';
import { Piscina } from 'piscina';
import { blocksOf, createBlockIndexes } from '../blocks/block';
import type { SearchOutcome, SearchTask } from './search.worker';
import type { EventFilter } from './selection';

type FilterQuery = Query<typeof routes.summariseEvents>;

const defaultRangeMs = 24 * 3600 * 1000;
const fastClockMs = 5 * 60_000;

function filterOf(query: FilterQuery, now: number): EventFilter {
  const end = query.to === undefined ? now : Date.parse(query.to);
  const from = query.from === undefined ? end - defaultRangeMs : Date.parse(query.from);
  if (query.to === undefined) return { ...query, from, to: Math.max(from, now + fastClockMs) };
  if (from > end) throw new BadRequestException('`from` is later than `to`');
  return { ...query, from, to: end };
}

/** Runs searches in worker threads, so that a long scan never delays intake or another request. */
@Injectable()
export class SearchService implements OnModuleInit, OnModuleDestroy {
  constructor(
    private readonly workers: Piscina<SearchTask, SearchOutcome>,
    private readonly db: Db,
  ) {}

  async onModuleInit(): Promise<void> {
    await createBlockIndexes(blocksOf(this.db));
    // Being ready should mean that the first dashboard does not wait for a worker to load and connect.
    await Promise.all([this.list({ page: 1, pageSize: 1 }), this.summarise({})]);
  }

  async onModuleDestroy(): Promise<void> {
    await this.workers.destroy();
  }

  list({ page, pageSize, ...query }: FilterQuery & Paging): Promise<string> {
    if (page * pageSize > limits.eventPageDepth) {
      throw new BadRequestException(
        `Paging reaches the newest ${limits.eventPageDepth} events. Use \`to\` to go further back.`,
      );
    }
    return this.run({ filter: filterOf(query, Date.now()), paging: { page, pageSize } });
  }

  summarise(query: FilterQuery): Promise<string> {
    return this.run({ filter: filterOf(query, Date.now()) });
  }

  private async run(task: SearchTask): Promise<string> {
    const outcome = await this.workers.run(task);
    if ('json' in outcome) return outcome.json;
    const { name, message } = outcome.error;
    if (name === 'QueryError') throw new BadRequestException(message);
    if (name === 'SearchTimeoutError') throw new GatewayTimeoutException(message);
    throw Object.assign(new Error(), outcome.error);
  }
}
