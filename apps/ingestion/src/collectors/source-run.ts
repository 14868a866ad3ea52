import type { ProblemKind, SourceSettings } from '@guardianx/contracts';
import type { Config, OutboundClient } from '@guardianx/platform';
import type { ActivityLog } from '../activity/activity-log';
import type { DeviceStates } from '../activity/device-states';
import type { IntakeService } from '../intake/intake.service';
import type { Parcel } from '../intake/log-queue';
import { secretOf, type Collector } from '../sources/source-record';
import type { CollectorStates } from './collector-states';

export interface RunServices {
  config: Config;
  states: CollectorStates;
  outbound: OutboundClient;
  intake: IntakeService;
  activity: ActivityLog;
  devices: DeviceStates;
}

/** One run of one source under its lease: all that its protocol needs of the world. */
export class SourceRun<Settings extends SourceSettings = SourceSettings> {
  readonly settings: Collector<Settings>['settings'];
  readonly outbound: OutboundClient;
  /** The logs that Kafka has taken in this run. */
  stored = 0;
  /** How long a stream has asked us to wait before we reconnect. */
  retryMs = 0;

  constructor(
    readonly source: Collector<Settings>,
    readonly services: RunServices,
    readonly signal: AbortSignal,
  ) {
    this.settings = source.settings;
    this.outbound = services.outbound;
  }

  /** Its token or password. */
  get token(): string | undefined {
    return secretOf(this.services.config.secret, this.source);
  }

  async store({
    logs,
    ...parcel
  }: Omit<Parcel, 'identity'> & { identity?: string }): Promise<void> {
    if (logs.length === 0) return;
    await this.services.intake.offer({ source: this.source.name, ...parcel }, logs);
    this.stored += logs.length;
  }

  /** The other side is alive, though it may have nothing to say. */
  heard(): void {
    this.services.activity.heardFrom(this.source.name);
  }

  drop(reason: string, count: number, detail: string): void {
    this.services.intake.drop(this.source.name, { stage: 'collect', reason, count, detail });
  }

  /** Null says that the source is connected. */
  report(problem: string | null, kind: ProblemKind = 'validation'): Promise<void> {
    return this.services.states.report(this.source, problem, kind);
  }
}
