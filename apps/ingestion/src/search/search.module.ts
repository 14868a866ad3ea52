import { databaseOf, lowerPriorityBy, type ServiceContext } from '@guardianx/platform';
import { Module, type DynamicModule } from '@nestjs/common';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { AuditedAnswers } from './audited-answers';
import { SearchThreads } from './search-threads';
import { SearchController } from './search.controller';
import { SearchService } from './search.service';

@Module({
  controllers: [SearchController],
  providers: [SearchService, SearchThreads, AuditedAnswers],
})
export class SearchModule {
  static for({ config, assets }: ServiceContext): DynamicModule {
    // Half of the cores stay free for intake. Threads live on, since each keeps a cache.
    const threads = Math.min(4, Math.ceil(availableParallelism() / 2));
    const useFactory = () =>
      new Piscina({
        filename: assets.searchWorker,
        workerData: { ...databaseOf(config, 'ingestion'), cacheMiB: config.searchCacheMiB },
        minThreads: threads,
        maxThreads: threads,
        concurrentTasksPerWorker: 128,
        // When the cores are full, intake and alerts go first.
        ...lowerPriorityBy(5),
        // Under 2 GiB, V8 lets garbage grow to twice the live heap at most, and above it to four times.
        resourceLimits: { maxOldGenerationSizeMb: 2000 },
        // By default an idle worker blocks, which would starve its MongoDB connection.
        atomics: 'disabled',
      });
    return { module: SearchModule, providers: [{ provide: Piscina, useFactory }] };
  }
}
