import { routes } from '@guardianx/contracts';
import type { ServerResponse } from 'node:http';
import type { Client } from '../client';
import type { Call } from '../stand-in';
import { StandInFeed } from './stand-in-feed';
import { sendJson, type JsonReply } from './stand-in-vendor';

const mediaType = 'application/taxii+json;version=2.1';
const collectionId = '3f1c7a52-9d0e-4b6a-8c21-5e7d90ab34f6';

export function stixIndicator(pattern: string, more: object = {}) {
  const time = new Date(Date.now() - 60_000).toISOString();
  return {
    type: 'indicator',
    spec_version: '2.1',
    id: `indicator--${crypto.randomUUID()}`,
    created: time,
    modified: time,
    valid_from: time,
    pattern_type: 'stix',
    pattern,
    ...more,
  };
}

/** One API root with a collection that can be read and one that cannot. It takes a bearer token. */
export class TaxiiServer extends StandInFeed {
  readonly name = 'TAXII';
  readonly url = 'https://taxii.example.org/taxii2/';
  /** Whether it pages with `next`. If not, it only says that there is more. */
  givesNext = true;
  private readonly added: { at: string; object: object }[] = [];

  add(object: object, time = Date.now()): void {
    const microseconds = String(this.added.length % 1000).padStart(3, '0');
    this.added.push({ at: new Date(time).toISOString().replace('Z', `${microseconds}Z`), object });
    this.added.sort((a, b) => a.at.localeCompare(b.at));
  }

  override publish(mark: string, ageMs = 0): void {
    super.publish(mark, ageMs);
    const pattern = `[domain-name:value = '${mark}.taxii.example']`;
    this.add(stixIndicator(pattern, { name: mark }), Date.now() - ageMs);
  }

  override takes({ url }: Call): boolean {
    return url.origin === new URL(this.url).origin;
  }

  serves(call: Call): boolean {
    return this.takes(call) && call.url.pathname === `/intel/collections/${collectionId}/objects/`;
  }

  answer(call: Call, response: ServerResponse): void {
    const [status, body, headers] = this.replyTo(call);
    sendJson(response, status, body, { 'content-type': mediaType, ...headers });
  }

  private replyTo(call: Call): JsonReply {
    if (call.headers.accept !== mediaType) return [406, { title: 'Not acceptable' }];
    if (call.headers.authorization !== `Bearer ${this.secret}`)
      return [401, { title: 'Unauthorized' }];
    if (call.url.href === this.url)
      return [200, { title: 'Larch', api_roots: [`${this.foreignOrigin ?? ''}/intel/`] }];
    if (call.url.pathname === '/intel/collections/') {
      const inbox = { id: crypto.randomUUID(), title: 'Inbox', can_read: false };
      return [
        200,
        {
          collections: [inbox, { id: collectionId, title: 'All', can_read: true }],
        },
      ];
    }
    if (!this.serves(call)) return [404, { title: 'Not found' }];

    const query = call.url.searchParams;
    const after = (query.get('added_after') ?? '').replace(
      /(\.\d{3})Z/,
      (_all, fraction: string) => `${fraction}000Z`,
    );
    const { items, next } = this.pageOf(
      this.added.filter(({ at }) => at > after),
      query.get('next'),
    );
    const last = items
      .map(({ at }) => at)
      .sort()
      .at(-1);
    const body = {
      ...(last && { objects: items.map(({ object }) => object) }),
      ...(next && { more: true, next: this.givesNext ? next : undefined }),
    };
    return [200, body, last ? { 'x-taxii-date-added-last': last } : {}];
  }

  protected async create(app: Client): Promise<string> {
    const { name, url, secret: token } = this;
    const body = { kind: 'taxii', name, url, token, pollingInterval: 5 } as const;
    return (await app.call(routes.createFeed, { body })).id;
  }
}
