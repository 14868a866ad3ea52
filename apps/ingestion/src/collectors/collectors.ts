import { LeasedRuns } from '@guardianx/collection';
import { Config, OutboundClient } from '@guardianx/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { IntakeService } from '../intake/intake.service';
import { isCollector, type Collector } from '../sources/source-record';
import { SourceTable } from '../sources/source-table';
import { collect } from './collect';
import { Collection } from './collection';
import { CollectorStates } from './collector-states';

/** Runs each polling and streaming source. */
@Injectable()
export class Collectors extends LeasedRuns<Collector> implements OnModuleInit {
  constructor(
    private readonly config: Config,
    private readonly table: SourceTable,
    private readonly states: CollectorStates,
    private readonly outbound: OutboundClient,
    private readonly intake: IntakeService,
  ) {
    super(states);
  }

  onModuleInit(): void {
    this.table.onChange(this.align);
  }

  protected jobs(): Collector[] {
    return this.table
      .all()
      .filter(isCollector)
      .filter(({ active }) => active);
  }

  protected run(source: Collector, signal: AbortSignal): Promise<void> {
    const { config, states, outbound, intake } = this;
    return collect(new Collection(source, { config, states, outbound, intake }, signal));
  }
}
