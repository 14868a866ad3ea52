import type { CollectorSettings } from '@guardianx/contracts';
import type { Config, OutboundClient } from '@guardianx/platform';
import type { Parcel } from '../intake/log-queue';
import type { IntakeService } from '../intake/intake.service';
import { secretOf, type Collector } from '../sources/source-record';
import type { CollectorStates } from './collector-states';
import { cursorSchema, type Cursor } from './cursor';

interface Services {
  config: Config;
  states: CollectorStates;
  outbound: OutboundClient;
  intake: IntakeService;
}

/** One run of one source: all that polling and streaming need of the world. */
export class Collection {
  readonly settings: CollectorSettings;
  readonly outbound: OutboundClient;
  /** The logs that Kafka has taken in this run. */
  stored = 0;

  constructor(
    private readonly source: Collector,
    private readonly services: Services,
    readonly signal: AbortSignal,
  ) {
    this.settings = source.settings;
    this.outbound = services.outbound;
  }

  get token(): string | undefined {
    return secretOf(this.services.config.secret, this.source);
  }

  async store({
    logs,
    ...parcel
  }: Omit<Parcel, 'identity'> & { identity?: string }): Promise<void> {
    if (logs.length === 0) return;
    await this.services.intake.submit({ source: this.source.name, ...parcel }, logs);
    this.stored += logs.length;
  }

  drop(reason: string, count: number, detail: string): void {
    this.services.intake.drop(this.source.name, { stage: 'collect', reason, count, detail });
  }

  async loadCursor(): Promise<Cursor> {
    const stored = await this.services.states.cursorOf(this.source);
    return cursorSchema.parse({
      round: `${this.source._id}/${this.source.revision}`,
      ...(stored as object),
    });
  }

  saveCursor(cursor: Cursor): Promise<void> {
    return this.services.states.saveCursor(this.source, cursor);
  }

  /** Null says that the source is connected. */
  report(problem: string | null): Promise<void> {
    return this.services.states.report(this.source, problem);
  }
}
