import {
  errorSchema,
  routes,
  routeUrl,
  type Reply,
  type RouteInput,
  type RouteSpec,
} from '@guardianx/contracts';
import { passingStatuses, waitOf } from '@guardianx/parsers';
import { setTimeout as sleep } from 'node:timers/promises';
import { note } from '../output/notes';
import { ProgressBar } from '../output/progress-bar';
import { jsonOf, refusalOf, unreachable } from '../target/failures';
import type { Target } from '../target/target';
import { BrokenQuery, Setback } from './errors';

type SearchRoute = typeof routes.searchEvents | typeof routes.searchCounts;
type QueryOf<R extends RouteSpec> = RouteInput<R>['query'];

/** The reading routes of one instance. */
export class Api {
  private readonly progress = new ProgressBar();

  constructor(private readonly target: Target) {}

  /** A successful response. It waits when the caller's rate limit is reached. */
  async get<R extends RouteSpec>(route: R, query?: QueryOf<R>, signal?: AbortSignal) {
    const { url, token } = this.target;
    for (;;) {
      const headers = { authorization: `Bearer ${await token()}` };
      const request = { headers, signal, redirect: 'manual' } as const;
      const response = await fetch(url + routeUrl(route, { query }), request).catch(
        (cause: unknown) => {
          throw new Setback(unreachable(url, cause), { cause });
        },
      );
      if (response.ok) return response;

      const answer = jsonOf(await response.text().catch(() => ''));
      const reason = refusalOf(url, response, answer);
      if (response.status !== 429) {
        throwIfBrokenQuery(answer, query);
        throw passingStatuses.includes(response.status) ? new Setback(reason) : new Error(reason);
      }
      const waitMs = waitOf(response.headers.get('retry-after') ?? '') ?? 5000;
      note(`${reason}. Trying again in ${Math.ceil(waitMs / 1000)} s.`);
      await sleep(waitMs, undefined, { signal });
    }
  }

  /** The last reply of a search, whose progress is shown meanwhile. */
  async search<R extends SearchRoute>(route: R, query: QueryOf<R>): Promise<Reply<R>> {
    const response = await this.get(route, { ...query, progress: true } as QueryOf<R>);
    try {
      for await (const lines of linesOf(response)) {
        const answer = jsonOf(lines.at(-1) ?? '');
        const reply = route.response.safeParse(answer).data;
        if (!reply) {
          throwIfBrokenQuery(answer, query);
          const failure = errorSchema.safeParse(answer).data;
          if (failure) throw new Setback(`The search failed: ${failure.message}`);
          throw new Error(refusalOf(this.target.url, response, answer));
        }
        // As it was sent: parsing would drop what a newer instance adds to an event.
        if (reply.progress.state !== 'running') return answer as Reply<R>;
        this.progress.show(reply.progress.fraction, `${reply.total.toLocaleString('en')} found`);
      }
      throw new Setback('The search ended without an answer');
    } finally {
      this.progress.clear();
    }
  }

  /** A clock that is never ahead of the instance's, whatever this machine's says. */
  async clock(): Promise<() => number> {
    const response = await this.get(routes.checkLive);
    await response.body?.cancel();
    const time = Date.parse(response.headers.get('date') ?? '') || Date.now();
    const offset = time - Date.now();
    return () => Date.now() + offset;
  }
}

function throwIfBrokenQuery(answer: unknown, query: { q?: string } | undefined): void {
  const { message = '', offset } = errorSchema.safeParse(answer).data ?? {};
  if (offset !== undefined) throw new BrokenQuery(message, query?.q ?? '', offset);
}

/** The whole lines of a body, as they come, without their line feeds. */
export async function* linesOf(response: Response): AsyncGenerator<string[]> {
  // A spreadsheet needs a CSV file's byte order mark, which the decoder would drop.
  const texts = response.body?.pipeThrough(new TextDecoderStream('utf-8', { ignoreBOM: true }));
  let rest = '';
  try {
    for await (const text of texts ?? []) {
      const lines = text.split('\n');
      lines[0] = rest + (lines[0] ?? '');
      rest = lines.pop() ?? '';
      if (lines.length > 0) yield lines;
    }
  } catch (cause) {
    throw new Setback('The connection broke, so the answer is not whole', { cause });
  }
  if (rest !== '') yield [rest];
}
