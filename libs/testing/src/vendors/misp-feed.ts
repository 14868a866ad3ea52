import { routes } from '@guardianx/contracts';
import type { ServerResponse } from 'node:http';
import type { Client } from '../client';
import type { Call } from '../stand-in';
import { StandInFeed } from './stand-in-feed';
import { sendJson } from './stand-in-vendor';

export interface MispEvent extends Record<string, unknown> {
  uuid: string;
  timestamp: string;
}

export const mispAttribute = (type: string, value: string, more: object = {}) => ({
  uuid: crypto.randomUUID(),
  category: 'Network activity',
  type,
  value,
  to_ids: true,
  deleted: false,
  ...more,
});

export function mispEvent(info: string, more: object = {}): MispEvent {
  const timestamp = String(Math.floor(Date.now() / 1000));
  return { uuid: crypto.randomUUID(), info, timestamp, threat_level_id: '2', ...more };
}

export class MispFeed extends StandInFeed {
  readonly name = 'MISP';
  readonly url = 'https://misp.example.org/feeds/osint';
  override readonly givesLinks = false;
  events: MispEvent[] = [];

  override publish(mark: string, ageMs = 0): void {
    super.publish(mark, ageMs);
    const timestamp = String(Math.floor((Date.now() - ageMs) / 1000));
    const Attribute = [mispAttribute('domain', `${mark}.misp.example`)];
    this.events.push(mispEvent(mark, { timestamp, Attribute }));
  }

  serves({ url }: Call): boolean {
    return url.href.startsWith(`${this.url}/`);
  }

  answer({ url, headers }: Call, response: ServerResponse): void {
    const summaries = this.events.map(({ uuid, info, timestamp }) => [uuid, { info, timestamp }]);
    const event = this.events.find(({ uuid }) => url.href === `${this.url}/${uuid}.json`);
    if (headers.authorization !== this.secret) sendJson(response, 403, {});
    else if (url.href === `${this.url}/manifest.json`)
      sendJson(response, 200, Object.fromEntries(summaries));
    else if (event) sendJson(response, 200, { Event: event });
    else response.writeHead(404, { 'content-type': 'text/html' }).end('<h1>Not Found</h1>');
  }

  protected async create(app: Client): Promise<string> {
    const { name, url, secret: apiKey } = this;
    const body = { kind: 'misp', name, url, apiKey, pollingInterval: 5 } as const;
    return (await app.call(routes.createFeed, { body })).id;
  }
}
