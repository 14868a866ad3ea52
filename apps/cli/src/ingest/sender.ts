import { routes, type Reply, type RouteInput } from '@guardianx/contracts';
import { passingStatuses, waitOf } from '@guardianx/parsers';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { jsonOf, refusalOf, unreachable } from '../target/failures';
import type { Target } from '../target/target';

type Receipt = Reply<typeof routes.ingest>;

/** Why a request may succeed if it is sent again. */
interface Setback {
  reason: string;
  retryAfterMs?: number;
}

const requestTimeoutMs = 60_000;
const patienceMs = 5 * 60_000;
const longestBackoffMs = 10_000;

/** Delivers batches, each once: its key lets the server know one that is sent again. */
export class Sender {
  private hasAnswered = false;

  constructor(
    private readonly target: Target,
    private readonly onWait: (reason: string, ms: number) => void,
  ) {}

  async send(batch: RouteInput<typeof routes.ingest>['body']): Promise<Receipt> {
    const body = await promisify(gzip)(JSON.stringify(batch), { level: 1 });
    const key = randomUUID();
    const deadline = Date.now() + patienceMs;
    for (let backoffMs = 500; ; backoffMs = Math.min(2 * backoffMs, longestBackoffMs)) {
      const outcome = await this.attempt(body, key);
      if ('accepted' in outcome) return outcome;
      const waitMs = outcome.retryAfterMs ?? backoffMs;
      if (Date.now() + waitMs > deadline) throw new Error(`${outcome.reason}. Gave up waiting.`);
      this.onWait(outcome.reason, waitMs);
      await sleep(waitMs);
    }
  }

  private async attempt(body: Buffer, key: string): Promise<Receipt | Setback> {
    const { url } = this.target;
    const headers = {
      authorization: `Bearer ${await this.target.token()}`,
      'content-type': 'application/json',
      'content-encoding': 'gzip',
      'idempotency-key': key,
    };
    let response: Response;
    let text: string;
    try {
      const signal = AbortSignal.timeout(requestTimeoutMs);
      const request = { method: 'POST', headers, body, signal, redirect: 'manual' } as const;
      response = await fetch(url + routes.ingest.path, request);
      text = await response.text();
    } catch (error) {
      const reason = unreachable(url, error);
      // An address that has never answered is more likely wrong than restarting.
      if (this.hasAnswered) return { reason };
      throw new Error(`${reason}. Is GuardianX running there?`, { cause: error });
    }
    this.hasAnswered = true;

    const answer = jsonOf(text);
    const receipt = routes.ingest.response.safeParse(answer);
    if (response.ok && receipt.success) return receipt.data;

    const reason = refusalOf(url, response, answer);
    if (!passingStatuses.includes(response.status)) throw new Error(reason);
    return { reason, retryAfterMs: waitOf(response.headers.get('retry-after') ?? '') };
  }
}
