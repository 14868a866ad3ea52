import { IntegrationError, VendorApi, type Refusal } from '@guardianx/collection';
import type { SettingsOf } from '@guardianx/contracts';
import { objectsOf, textAt } from '@guardianx/parsers';
import type { OutboundClient } from '@guardianx/platform';
import { z } from 'zod';
import { answerBytes, basicAuthorization, ignoring, withQuery } from '../feeds/calls';
import { digestOf } from '../feeds/skip-once';
import { tryEach } from '../feeds/try-each';

export interface Envelope {
  objects: unknown[];
  /** When the server added the last of them, in its own spelling. */
  lastAdded: string | undefined;
}

/** Some servers say that there is more and give no `next`. Then `added_after` moves on. */
interface Position {
  added_after: string | undefined;
  next?: string;
}

/** What a discovery URL, an API root, its list of collections and one collection each answer. */
const resourceSchema = z.object({
  api_roots: z.array(z.string()).optional(),
  versions: z.array(z.unknown()).optional(),
  collections: z.array(z.unknown()).optional(),
  can_read: z.boolean().optional(),
});

const envelopeSchema = z.object({
  objects: z.array(z.unknown()).nullish(),
  more: z.boolean().nullish(),
  next: z.coerce.string().nullish(),
});

const pageSize = 1000;
const withSlash = (url: string) => url.replace(/\/?$/, '/');

const advice = new Map([
  [401, 'The TAXII server refuses the user name and password, or the token'],
  [403, 'The TAXII server does not let this account read that'],
  [406, 'The server does not speak TAXII 2.1'],
]);

function explain({ status }: Refusal) {
  const message = advice.get(status);
  if (message === undefined) return undefined;
  return { kind: status === 406 ? 'validation' : 'authentication', message } as const;
}

function credentialsOf({ username, password = '', token }: SettingsOf<'taxii'>) {
  if (token) return { authorization: `Bearer ${token}` };
  return username ? basicAuthorization(username, password) : undefined;
}

export class TaxiiApi {
  private readonly api: VendorApi;
  private readonly url: string;

  constructor(outbound: OutboundClient, settings: SettingsOf<'taxii'>) {
    const credentials = credentialsOf(settings);
    this.url = withSlash(settings.url).replace(/\/objects\/$/, '/');
    this.api = new VendorApi(outbound, {
      base: this.url,
      headers: { accept: 'application/taxii+json;version=2.1' },
      credentials: credentials && (() => Promise.resolve(credentials)),
      explain,
      answerBytes,
    });
  }

  /** Calls `read` with the URL of each collection that the account may read. */
  async eachCollection(signal: AbortSignal, read: (url: string) => Promise<void>): Promise<void> {
    let count = 0;
    const readAll = (urls: string[]) => {
      count += urls.length;
      return tryEach(urls, signal, read);
    };
    const { api_roots, versions, collections, can_read } = await this.resource(this.url, signal);
    if (can_read) await readAll([this.url]);
    else if (collections) await readAll(readableOf(this.url, collections));
    else {
      const roots = api_roots ?? (versions ? [this.url] : []);
      await tryEach(roots, signal, async (root) => {
        const url = new URL(`${withSlash(root)}collections/`, this.url).href;
        // Discovery may name the roots of other customers.
        const list = await this.resource(url, signal).catch(ignoring(401, 403, 404));
        await readAll(readableOf(url, list?.collections));
      });
    }
    if (count > 0) return;
    throw new IntegrationError(
      'validation',
      'This account can read no collection at this URL. Use a discovery URL, such as https://example.com/taxii2/, an API root or a collection',
    );
  }

  /** The indicators that were added after a time, oldest first. */
  async *indicators(
    collection: string,
    addedAfter: string | undefined,
    signal: AbortSignal,
  ): AsyncGenerator<Envelope> {
    const query = { 'match[type]': 'indicator', limit: pageSize };
    const seen = new Set<string>();
    let position: Position | undefined = { added_after: addedAfter };
    while (position) {
      const link = withQuery(`${collection}objects/`, { ...query, ...position });
      const { body, headers } = await this.api.call(link, { signal });
      // Medallion gives the same `next` with every page, so a link alone shows no loop.
      const digest = digestOf([link, body]);
      if (seen.has(digest))
        throw new IntegrationError('validation', 'The TAXII server gives the same page for ever');
      seen.add(digest);

      const { objects, more, next } = envelopeSchema.parse(body ?? {});
      const lastAdded = headers['x-taxii-date-added-last']?.toString();
      yield { objects: objects ?? [], lastAdded };
      if (!more) position = undefined;
      else if (next) position = { ...position, next };
      else position = { added_after: lastAdded ?? position.added_after };
    }
  }

  private async resource(url: string, signal: AbortSignal) {
    return resourceSchema.parse((await this.api.call(url, { signal })).body ?? {});
  }
}

const readableOf = (url: string, collections: unknown) =>
  objectsOf(collections)
    .filter(({ can_read }) => can_read === true)
    .flatMap((collection) => textAt(collection, 'id') ?? [])
    .map((id) => `${url}${encodeURIComponent(id)}/`);
