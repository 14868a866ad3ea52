import { limits } from '@guardianx/contracts';
import {
  HttpException,
  Inject,
  Injectable,
  PayloadTooLargeException,
  ServiceUnavailableException,
  type OnModuleDestroy,
} from '@nestjs/common';
import { Piscina } from 'piscina';
import type { Outcome, Tasks } from './rules.worker';

export const rulesWorker = Symbol('the file of the worker that reads rules');

const maxQueue = 16;

/** Reads, tests and writes YAML in other threads, since this one also serves the dashboard. */
@Injectable()
export class RuleReader implements OnModuleDestroy {
  private readonly pool: Piscina;

  constructor(@Inject(rulesWorker) filename: string) {
    this.pool = new Piscina({
      filename,
      // One for an import and one for the editor. They end when idle, which frees their memory.
      minThreads: 0,
      maxThreads: 2,
      idleTimeout: 30_000,
      resourceLimits: { maxOldGenerationSizeMb: 1024 },
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.pool.destroy();
  }

  async run<Task extends keyof Tasks>(
    task: Task,
    input: Parameters<Tasks[Task]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    if (this.pool.queueSize >= maxQueue)
      throw new ServiceUnavailableException('Too many rule files are being read. Try again soon');
    const seconds = task === 'readUpload' ? limits.ruleImportSeconds : limits.ruleReadingSeconds;
    const signal = AbortSignal.timeout(seconds * 1000);
    const outcome = (await this.pool.run({ task, input }, { signal }).catch((error: unknown) => {
      if (signal.aborted)
        throw new PayloadTooLargeException(`These rules take over ${seconds} seconds to read`);
      if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY')
        throw new PayloadTooLargeException('These rules take over 1 GiB of memory to read');
      throw error;
    })) as Outcome<Awaited<ReturnType<Tasks[Task]>>>;
    if ('refusal' in outcome) throw new HttpException(outcome.refusal, outcome.status);
    return outcome.result;
  }
}
