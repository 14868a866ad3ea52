import { routes } from '@guardianx/contracts';
import { hash } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Client } from '../client';
import type { Call } from '../stand-in';
import { sendJson, StandInVendor, type JsonReply } from './stand-in-vendor';

export interface OtxPulse extends Record<string, unknown> {
  id: string;
  modified: string;
  author_name: string;
  indicators: object[];
}

/** In UTC, with microseconds and no zone. */
export const otxTime = (time = Date.now()): string =>
  new Date(time).toISOString().replace('Z', '000');

export function otxIndicator(indicator: string, type: string, more: object = {}) {
  const id = 2 ** 32 + parseInt(hash('md5', indicator).slice(0, 6), 16);
  const usual = { title: '', description: '', content: '', role: null, expiration: null };
  return { id, indicator, type, created: '2026-01-05T09:30:00', is_active: 1, ...usual, ...more };
}

export function otxPulse(name: string, more: Partial<OtxPulse> = {}): OtxPulse {
  return {
    id: hash('md5', name).slice(0, 24),
    name,
    description: '',
    author_name: 'AlienVault',
    created: otxTime(),
    modified: otxTime(),
    revision: 1,
    tlp: 'white',
    tags: [],
    references: [],
    adversary: '',
    targeted_countries: [],
    indicators: [],
    ...more,
  };
}

/** So many of a pulse's indicators come with it. */
const embedded = 10;

export class Otx extends StandInVendor {
  readonly name = 'AlienVault OTX';
  /** Those that the account follows. */
  pulses: OtxPulse[] = [];
  readonly events: { created: string }[] = [];

  /** Notes a change of subscription, such as `user`, `unsubscribe`, `AlienVault`. */
  note(object_type: string, action: string, object_id: string): void {
    const event = { id: this.events.length, object_type, action, object_id, created: otxTime() };
    this.events.push(event);
  }

  override publish(mark: string, ageMs = 0): void {
    super.publish(mark, ageMs);
    const indicators = [otxIndicator(`${mark}.example.com`, 'hostname')];
    this.pulses.push(otxPulse(mark, { modified: otxTime(Date.now() - ageMs), indicators }));
  }

  override takes({ url }: Call): boolean {
    return url.href.startsWith('https://otx.alienvault.com/api/v1/pulses/');
  }

  serves(call: Call): boolean {
    return this.takes(call) && call.url.pathname.endsWith('/subscribed');
  }

  answer(call: Call, response: ServerResponse): void {
    sendJson(response, ...this.replyTo(call));
  }

  private replyTo(call: Call): JsonReply {
    if (call.headers['x-otx-api-key'] !== this.secret)
      return [403, { detail: 'Authentication required' }];
    const asked = (name: string) => call.url.searchParams.get(name) ?? '';
    const [what, part] = call.url.pathname.split('/').slice(4);
    if (what === 'events')
      return this.page(
        call,
        this.events.filter(({ created }) => created >= asked('since')).reverse(),
      );
    if (what === 'subscribed') {
      const pulses = this.pulses
        .filter(({ modified }) => modified >= asked('modified_since'))
        .filter(({ author_name }) => ['', author_name].includes(asked('author_name')))
        .sort((a, b) => b.modified.localeCompare(a.modified));
      return this.page(call, pulses.map(cutShort));
    }
    const pulse = this.pulses.find(({ id }) => id === what);
    if (!pulse) return [404, { detail: 'Not found.' }];
    if (part === 'indicators') return this.page(call, pulse.indicators);
    return [200, cutShort(pulse)];
  }

  protected async create(app: Client): Promise<string> {
    const body = { kind: 'otx', name: this.name, apiKey: this.secret, pollingInterval: 5 } as const;
    return (await app.call(routes.createFeed, { body })).id;
  }

  override async stored(app: Client): Promise<string[]> {
    const query = { feedId: this.id, pageSize: 1000 };
    return (await app.call(routes.listPulses, { query })).pulses.map(({ name }) => name);
  }

  private page(call: Call, all: object[]): JsonReply {
    const { items, next } = this.pageOf(all, call.url.searchParams.get('page'));
    return [
      200,
      { results: items, count: all.length, next: this.linkTo(call, 'page', next) ?? null },
    ];
  }
}

const cutShort = (pulse: OtxPulse) => ({
  ...pulse,
  indicators: pulse.indicators.slice(0, embedded),
  more_indicators: pulse.indicators.length > embedded,
});
