import type { CollectorSettings, ProblemKind } from '@guardianx/contracts';
import type { Config, OutboundClient } from '@guardianx/platform';
import type { Parcel } from '../intake/log-queue';
import type { IntakeService } from '../intake/intake.service';
import { secretOf, type Collector } from '../sources/source-record';
import type { CollectorStates } from './collector-states';
import { cursorSchema, forAnotherUrl, type Cursor } from './cursor';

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
  /** Also true for a streaming source whose URL has turned out to be an ordinary JSON API. */
  isPolled: boolean;
  /** How long a stream has asked us to wait before we reconnect. */
  retryMs = 0;

  constructor(
    private readonly source: Collector,
    private readonly services: Services,
    readonly signal: AbortSignal,
  ) {
    this.settings = source.settings;
    this.outbound = services.outbound;
    this.isPolled = source.settings.polling;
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
    const { _id, revision, settings } = this.source;
    const { url, cursor: stored } = await this.services.states.cursorOf(_id);
    const cursor = cursorSchema.parse({ round: `${_id}/${revision}`, ...stored });
    return url === settings.url ? cursor : forAnotherUrl(cursor);
  }

  saveCursor(cursor: Cursor): Promise<void> {
    return this.services.states.saveCursor(this.source, cursor);
  }

  /** Null says that the source is connected. */
  report(problem: string | null, kind: ProblemKind = 'validation'): Promise<void> {
    return this.services.states.report(this.source, problem, kind);
  }
}
