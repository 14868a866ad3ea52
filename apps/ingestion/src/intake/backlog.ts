import { topics } from '@guardianx/contracts';
import { Bus, lagOf } from '@guardianx/messaging';
import { Config } from '@guardianx/platform';
import { HttpException, HttpStatus, Injectable, Logger } from '@nestjs/common';

/** Kafka is asked only while logs come, and often only once half of the room seems to be taken. */
const askEveryMs = { withRoom: 15_000, nearLimit: 1000 };
const warnEveryMs = 60_000;
const fewestInMean = 10;

/** A detection that is down does not count: to keep logs matters more, and it catches up later. */
async function recordsWaiting(bus: Bus): Promise<number> {
  const ifRunning = async (stage: string) =>
    (await bus.areRunning([stage])) ? lagOf(bus, topics.events, stage) : 0;
  const [raw, ...parsed] = await Promise.all([
    lagOf(bus, topics.rawLogs, 'normalise'),
    lagOf(bus, topics.events, 'store'),
    ifRunning('match'),
    ifRunning('measure'),
  ]);
  return raw + Math.max(...parsed);
}

/**
 * Keeps the logs that wait in Kafka below a limit. Without one, a lasting overload would fill its
 * disk, or outlast its retention and so lose what was acknowledged. No request waits for Kafka's
 * figure: the latest is used, with what this replica has added since.
 */
@Injectable()
export class Backlog {
  private readonly logger = new Logger('Intake');
  /** Kafka counts records, so their mean size turns that into logs. */
  private logsPerRecord = 0;
  private recordsInMean = 0;
  private latest = { records: 0, settled: 0 };
  private admitted = 0;
  private settled = 0;
  private askAgainFrom = -Infinity;
  private warnedAt = -Infinity;

  constructor(
    private readonly bus: Bus,
    private readonly config: Config,
  ) {}

  assertRoom(): void {
    const { latest, config } = this;
    const inKafka = latest.records * this.logsPerRecord;
    const fullness = (inKafka + this.admitted - latest.settled) / config.backlogLimit;
    if (Date.now() - this.askAgainFrom >= askEveryMs[fullness < 0.5 ? 'withRoom' : 'nearLimit'])
      void this.ask();
    if (fullness < 1) return;

    const cause = `About ${config.backlogLimit.toLocaleString('en')} logs are waiting to be processed`;
    if (Date.now() - this.warnedAt >= warnEveryMs) {
      this.warnedAt = Date.now();
      this.logger.warn(`${cause} (GUARDIANX_BACKLOG_LIMIT), so senders are told to wait`);
    }
    throw new HttpException(`${cause}. Please try again shortly.`, HttpStatus.TOO_MANY_REQUESTS);
  }

  /** `publish` gives the records that the logs became. */
  async admit<T>(logs: number, publish: () => Promise<T[]>): Promise<T[]> {
    this.assertRoom();
    this.admitted += logs;
    try {
      const records = await publish();
      this.noteSizes(logs, records.length);
      return records;
    } finally {
      this.settled += logs;
    }
  }

  /** The records that wait are the newest, so the mean forgets the rest whenever Kafka is asked. */
  private noteSizes(logs: number, records: number): void {
    const logsInMean = this.logsPerRecord * this.recordsInMean + logs;
    this.recordsInMean += records;
    this.logsPerRecord = logsInMean / Math.max(1, this.recordsInMean);
  }

  private async ask(): Promise<void> {
    this.askAgainFrom = Infinity;
    const { settled } = this;
    try {
      this.latest = { records: await recordsWaiting(this.bus), settled };
      const waiting = Math.max(fewestInMean, this.latest.records);
      this.recordsInMean = Math.min(this.recordsInMean, waiting);
    } catch {
      // Kafka is away. The last figure stands, and senders hear of the outage when they publish.
    }
    this.askAgainFrom = Date.now();
  }
}
