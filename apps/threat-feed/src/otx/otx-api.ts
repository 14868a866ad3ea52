import { VendorApi, type Refusal } from '@guardianx/collection';
import type { OutboundClient } from '@guardianx/platform';
import { z } from 'zod';
import { answerBytes, ignoring, withQuery } from '../feeds/calls';

const pageSchema = z.object({ results: z.array(z.unknown()), next: z.string().nullish() });

export interface OtxPage {
  results: unknown[];
  /** The link that gave it. */
  link: string;
}

/** Large pages of pulses are what OTX times out on. */
const pulsesPerPage = 20;

/** OTX writes its times in UTC with no zone, and is asked in the same way. */
const timeOf = (time: number) => new Date(time).toISOString().slice(0, -1);

export const subscribedSince = (time: number, author?: string): string =>
  withQuery('subscribed', {
    limit: pulsesPerPage,
    modified_since: timeOf(time),
    author_name: author,
  });

export const eventsSince = (time: number): string =>
  withQuery('events', { limit: 50, since: timeOf(time) });

function explain({ status }: Refusal) {
  if (status === 403) {
    const message = 'OTX refuses the API key. Copy it again from the settings of your OTX account';
    return { kind: 'authentication', message } as const;
  }
  if (status !== 504) return undefined;
  const message =
    'OTX timed out (504), which can go on for hours. The stored indicators stay in use';
  return { kind: 'network', message } as const;
}

export class OtxApi {
  private readonly api: VendorApi;

  constructor(outbound: OutboundClient, apiKey: string) {
    this.api = new VendorApi(outbound, {
      base: 'https://otx.alienvault.com/api/v1/pulses/',
      credentials: () => Promise.resolve({ 'x-otx-api-key': apiKey }),
      explain,
      answerBytes,
    });
  }

  async check(path: string, signal: AbortSignal): Promise<void> {
    pageSchema.parse((await this.api.call(path, { signal })).body);
  }

  async *pages(first: string, signal: AbortSignal): AsyncGenerator<OtxPage> {
    let link = first;
    const pages = this.api.pages(first, ({ body }) => pageSchema.parse(body).next, signal);
    for await (const { body } of pages) {
      const { results, next } = pageSchema.parse(body);
      yield { results, link };
      link = next ?? '';
    }
  }

  async all(first: string, signal: AbortSignal): Promise<unknown[]> {
    const pages: unknown[][] = [];
    for await (const { results } of this.pages(first, signal)) pages.push(results);
    return pages.flat();
  }

  /** Undefined if it has been deleted or made private. */
  async pulse(id: string, signal: AbortSignal): Promise<unknown> {
    const answer = await this.api
      .call(encodeURIComponent(id), { signal })
      .catch(this.ifGone(signal));
    return answer?.body;
  }

  indicators(id: string, signal: AbortSignal): Promise<unknown[] | undefined> {
    const query = { limit: 1000, include_inactive: 1 };
    return this.all(withQuery(`${encodeURIComponent(id)}/indicators`, query), signal).catch(
      this.ifGone(signal),
    );
  }

  /** A private pulse gives 403, as a bad key does, so the key is then tried on something else. */
  private ifGone(signal: AbortSignal) {
    return async (error: unknown): Promise<undefined> => {
      ignoring(403, 404)(error);
      await this.check(eventsSince(Date.now()), signal);
    };
  }
}
