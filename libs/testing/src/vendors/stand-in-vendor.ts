import { routes } from '@guardianx/contracts';
import { randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Client } from '../client';
import type { Call } from '../stand-in';

/** A record that a vendor holds. Its mark goes into it wherever GuardianX will show it. */
export interface Published {
  mark: string;
  /** The record's own time. */
  time: number;
  /** When the vendor made it available. */
  addedAt: number;
}

export type JsonReply = [status: number, body: unknown, headers?: Record<string, string>];

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: Record<string, string> = {},
): undefined {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(body));
}

/**
 * One stream of an outside service, as awkward as the real one is said to be, and the way to
 * connect GuardianX to it. The conformance suite puts every one of them through the same faults.
 */
export abstract class StandInVendor {
  readonly records: Published[] = [];
  /** The key or password that GuardianX is given, which it must never store or show as it is. */
  readonly secret = randomBytes(12).toString('hex');
  /** Where set, links to further pages and downloads point there. */
  foreignOrigin: string | undefined;
  /** Whether it gives whole URLs to follow. */
  readonly givesLinks: boolean = true;
  /** The integration's, once it is connected. */
  id = '';

  abstract readonly name: string;

  /** Whether a call is for its records. Those for tokens and discovery are not. */
  abstract serves(call: Call): boolean;

  /** Answers a call that `takes` is true of. What it returns, if anything, is sent as JSON. */
  abstract answer(call: Call, response: ServerResponse): unknown;

  /** Sets the integration up to poll every five seconds, and gives its id. */
  protected abstract create(app: Client): Promise<string>;

  takes(call: Call): boolean {
    return this.serves(call);
  }

  /** For a vendor whose tokens run out: makes those that it has issued worthless. */
  expireTokens?(): void;

  throttle(response: ServerResponse, seconds: number): void {
    sendJson(response, 429, {}, { 'retry-after': String(seconds) });
  }

  publish(mark: string, ageMs = 0): void {
    this.records.push({ mark, time: Date.now() - ageMs, addedAt: Date.now() });
  }

  async connect(app: Client): Promise<void> {
    this.id = await this.create(app);
  }

  /** The mark of each record that GuardianX holds, as often as it holds it. */
  async stored(app: Client): Promise<string[]> {
    const query = { q: `metadata.integration:"${this.name}"`, from: '2000-01-01', pageSize: 1000 };
    const { logs } = await app.call(routes.listEvents, { query });
    return logs.map(({ rawLog }) => this.markIn(rawLog));
  }

  /** What GuardianX now says is wrong with it. */
  async problem(app: Client): Promise<string | undefined> {
    const { integrations } = await app.call(routes.listIntegrations);
    const streams = integrations.find(({ id }) => id === this.id)?.streams ?? [];
    return streams.find(({ problem }) => problem)?.problem?.message;
  }

  protected markIn(text: string): string {
    return this.records.find(({ mark }) => text.includes(mark))?.mark ?? text;
  }

  /**
   * Two items to a page. The second page is empty and still has a next one, and each later page
   * repeats an item of the first. `token` is the `next` of the page before.
   */
  protected pageOf<T>(items: T[], token: string | null | undefined): { items: T[]; next?: string } {
    const pages = [items.slice(0, 2)];
    if (items.length > 2) pages.push([]);
    for (let at = 2; at < items.length; at += 2)
      pages.push([...items.slice(at, at + 2), ...items.slice(0, 1)]);
    const page = Number(token ?? 0);
    return { items: pages[page] ?? [], next: page + 1 < pages.length ? `${page + 1}` : undefined };
  }

  /** A call's own URL with one parameter set, as a link to its next page. */
  protected linkTo(
    { url }: Call,
    parameter: string,
    token: string | undefined,
  ): string | undefined {
    if (token === undefined) return undefined;
    const link = new URL(url.pathname + url.search, this.foreignOrigin ?? url.origin);
    link.searchParams.set(parameter, token);
    return link.href;
  }
}
