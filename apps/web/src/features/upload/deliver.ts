import { routes, type Reply, type RouteInput } from '@guardianx/contracts';
import { passingStatuses, waitOf } from '@guardianx/parsers';
import { ApiError, send } from '../../api/http';

export interface Link {
  token: () => Promise<string | undefined>;
  /** Ends a wait, but not a request on its way, so that what was stored is always counted. */
  signal: AbortSignal;
}

const requestTimeoutMs = 60_000;
const patienceMs = 5 * 60_000;
const longestBackoffMs = 10_000;

/** `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

const mayPass = (error: unknown) =>
  !(error instanceof ApiError) || error.status === 0 || passingStatuses.includes(error.status);

function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = AbortSignal.any([signal, AbortSignal.timeout(milliseconds)]);
    if (end.aborted) resolve();
    end.addEventListener('abort', () => resolve());
  });
}

/** Delivers a batch once: its key lets the server know it when it is sent again. */
export async function deliver(
  body: RouteInput<typeof routes.ingest>['body'],
  link: Link,
  onWait: (reason: string) => void,
): Promise<Reply<typeof routes.ingest>> {
  const idempotencyKey = newKey();
  const deadline = Date.now() + patienceMs;
  for (let backoffMs = 500; ; backoffMs = Math.min(2 * backoffMs, longestBackoffMs)) {
    link.signal.throwIfAborted();
    try {
      const [token, signal] = [await link.token(), AbortSignal.timeout(requestTimeoutMs)];
      return await send(routes.ingest, { body }, { token, idempotencyKey, signal });
    } catch (error) {
      const waitMs = waitOf(error instanceof ApiError ? error.retryAfter : '') ?? backoffMs;
      if (!mayPass(error) || Date.now() + waitMs > deadline) throw error;
      const reason = (error as Error).message.replace(/\.$/, '');
      onWait(`${reason}. Trying again in ${Math.ceil(waitMs / 1000)} s.`);
      await sleep(waitMs, link.signal);
    }
  }
}
