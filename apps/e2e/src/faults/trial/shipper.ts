import { routes } from '@guardianx/contracts';
import { pause } from '@guardianx/messaging';
import { patienceMs, type Cluster } from '../cluster/cluster';
import { batch as bodyOf } from '../traffic';
import { linesOf, type Batch } from './numbered-traffic';

/** `refused` is a 429, which promises that nothing was kept. After `unknown` it may have been. */
export type Answer = 'accepted' | 'refused' | 'unknown';

const steadyEveryMs = 200;
const retryAfterMs = 500;
const answerMs = 60_000;

/** Sends numbered batches under one source's name, and remembers which were acknowledged. */
export class Shipper {
  readonly acknowledged = new Set<Batch>();
  readonly answers: Record<Answer, number> = { accepted: 0, refused: 0, unknown: 0 };
  /** Those that a sender could not act on. */
  readonly badAnswers = new Set<string>();
  private latest: Batch = { index: -1, first: 1, size: 0 };
  private attempts = 0;
  private readonly stopping = new AbortController();
  private readonly abandoning = new AbortController();
  private readonly underWay: Promise<void>[] = [];

  constructor(
    private readonly cluster: Cluster,
    readonly source: string,
  ) {}

  get eventsAcknowledged(): number {
    return [...this.acknowledged].reduce((sum, { size }) => sum + size, 0);
  }

  nextBatch(size = 100): Batch {
    const { latest } = this;
    return (this.latest = { index: latest.index + 1, first: latest.first + latest.size, size });
  }

  /** Begins a batch five times a second, whatever has become of those before. */
  startSteadily(): void {
    const { signal } = this.stopping;
    void (async () => {
      while (!signal.aborted) {
        this.underWay.push(this.deliver(this.nextBatch()));
        await pause(steadyEveryMs, signal);
      }
    })();
  }

  /** Begins no more, and waits for the rest. */
  async finish(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.underWay);
  }

  abandon(): void {
    this.stopping.abort();
    this.abandoning.abort();
  }

  /** Sends again and again, under one key, until it is accepted. */
  async deliver(batch: Batch): Promise<void> {
    const deadline = Date.now() + patienceMs;
    while (!this.abandoning.signal.aborted && (await this.offer(batch)) !== 'accepted') {
      if (Date.now() > deadline) {
        this.badAnswers.add('A batch was never accepted');
        return;
      }
      await pause(retryAfterMs);
    }
  }

  /** As fast as they are taken. */
  async deliverAll(batches: Batch[]): Promise<void> {
    const queue = batches.values();
    const sender = async () => {
      for (const batch of queue) await this.deliver(batch);
    };
    await Promise.all(Array.from({ length: 4 }, sender));
  }

  /** One attempt, at the next gateway in turn. */
  async offer(batch: Batch): Promise<Answer> {
    const answer = await this.post(batch).catch(() => 'unknown' as const);
    this.answers[answer]++;
    if (answer === 'accepted') this.acknowledged.add(batch);
    return answer;
  }

  private async post(batch: Batch): Promise<Answer> {
    const { doors, token } = this.cluster;
    const { source } = this;
    const door = doors[this.attempts++ % doors.length] ?? '';
    const response = await fetch(door + routes.ingest.path, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        'idempotency-key': String(batch.index),
      },
      body: JSON.stringify({ ...bodyOf(linesOf(batch, source)), source }),
      signal: AbortSignal.timeout(answerMs),
    });
    const { status, headers } = response;
    const text = await response.text();
    if (status === 202) return 'accepted';
    if (status !== 429 && status !== 503) this.badAnswers.add(`${status} ${text}`);
    else if (!(Number(headers.get('retry-after')) > 0))
      this.badAnswers.add(`${status} with no Retry-After: ${text}`);
    return status === 429 ? 'refused' : 'unknown';
  }
}
