import { coalesce } from '@guardianx/messaging';
import { Config, OutboundClient, Periodic } from '@guardianx/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { IntakeService } from '../intake/intake.service';
import { isCollector, type Collector } from '../sources/source-record';
import { SourceTable } from '../sources/source-table';
import { collect } from './collect';
import { Collection } from './collection';
import { CollectorStates, leaseMs } from './collector-states';

interface Run {
  revision: number;
  stopping: AbortController;
  ended: Promise<void>;
}

const renewMs = 2000;
/** Well before the lease runs out, so that a replica that is cut off has stopped by then. */
const giveUpMs = leaseMs - 5000;

/** Runs each polling and streaming source on exactly one replica: the one that holds its lease. */
@Injectable()
export class Collectors extends Periodic implements OnModuleInit {
  private readonly runs = new Map<string, Run>();
  private giveUp: NodeJS.Timeout | undefined;
  private isStopping = false;

  constructor(
    private readonly config: Config,
    private readonly table: SourceTable,
    private readonly states: CollectorStates,
    private readonly outbound: OutboundClient,
    private readonly intake: IntakeService,
  ) {
    super(renewMs);
  }

  onModuleInit(): void {
    this.table.onChange(this.align);
  }

  override async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await super.onModuleDestroy();
    // Without MongoDB, the leases just run out.
    await this.align().catch(() => undefined);
  }

  protected tick(): Promise<void> {
    return this.align();
  }

  private readonly align = coalesce(async () => {
    const active = this.table
      .all()
      .filter(isCollector)
      .filter(({ active }) => active && !this.isStopping);
    const held = await this.claim(active);
    const wanted = new Map(
      active.filter(({ _id }) => held.has(_id)).map((source) => [source._id, source]),
    );

    const outdated = [...this.runs].filter(
      ([id, { revision, stopping }]) =>
        stopping.signal.aborted || wanted.get(id)?.revision !== revision,
    );
    for (const [, { stopping }] of outdated) stopping.abort();
    for (const [id, { ended }] of outdated) {
      await ended;
      this.runs.delete(id);
    }
    for (const source of wanted.values()) if (!this.runs.has(source._id)) this.start(source);

    const given = outdated.map(([id]) => id).filter((id) => !wanted.has(id));
    if (given.length > 0) await this.states.release(given);
  });

  private async claim(sources: Collector[]): Promise<Set<string>> {
    if (sources.length === 0) return new Set();
    const askedAt = performance.now();
    const held = await this.states.claim(sources.map(({ _id }) => _id));
    clearTimeout(this.giveUp);
    const stopAll = () => this.runs.forEach(({ stopping }) => stopping.abort());
    this.giveUp = setTimeout(stopAll, askedAt + giveUpMs - performance.now()).unref();
    return held;
  }

  private start(source: Collector): void {
    const { config, states, outbound, intake } = this;
    const stopping = new AbortController();
    const ended = collect(
      new Collection(source, { config, states, outbound, intake }, stopping.signal),
    );
    this.runs.set(source._id, { revision: source.revision, stopping, ended });
  }
}
