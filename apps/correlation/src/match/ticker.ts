import { messageOf, ownPartitions, topics, type MatchBatch } from '@guardianx/contracts';
import { Bus, pause, PipelineDrain } from '@guardianx/messaging';
import { Config } from '@guardianx/platform';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { RuleBook } from '../rules/rule-book';

/**
 * Tells the evaluators how far matching has come, for rules that fire when time passes. A tick goes
 * out only once all that was received before it has been matched, so a backlog or a stopped stage
 * delays such alerts and never fakes one.
 */
@Injectable()
export class Ticker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Correlation');
  private readonly stopping = new AbortController();
  private readonly pauseMs: number;
  private readonly drain: PipelineDrain;
  private running: Promise<void> | undefined;

  constructor(
    private readonly ruleBook: RuleBook,
    private readonly bus: Bus,
    private readonly config: Config,
  ) {
    this.pauseMs = Math.min(Math.max(config.settleMs / 6, 250), 5000);
    this.drain = new PipelineDrain(bus, ['match'], Math.min(this.pauseMs, 1000));
  }

  onApplicationBootstrap(): void {
    this.running = this.keepTicking();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async keepTicking(): Promise<void> {
    const { signal } = this.stopping;
    for (let failures = 0; ;) {
      await pause(this.pauseMs, signal);
      if (signal.aborted) return;
      try {
        if ((await this.ruleBook.current()).needsTicks) await this.tick();
        failures = 0;
      } catch (error) {
        if (failures++ === 3) this.logger.warn(`Waiting rules are held up: ${messageOf(error)}`);
      }
    }
  }

  private async tick(): Promise<void> {
    const now = Date.now();
    if (!(await this.drain.wait(this.stopping.signal))) return;
    const value: MatchBatch = {
      origin: { partition: ownPartitions.ticks, offset: now, receivedAt: now },
      demo: false,
      events: [],
      groups: [],
      // Leaves time for senders, whose logs are always somewhat late.
      matchedUpTo: now - this.config.settleMs,
    };
    const length = this.bus.partitionCount(topics.matches);
    await this.bus.publish(
      topics.matches,
      Array.from({ length }, (_, partition) => ({ partition, value })),
    );
  }
}
