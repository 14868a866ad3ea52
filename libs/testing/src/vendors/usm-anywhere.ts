import { routes } from '@guardianx/contracts';
import type { ServerResponse } from 'node:http';
import type { Client } from '../client';
import type { Call } from '../stand-in';
import { sendJson, StandInVendor, type JsonReply } from './stand-in-vendor';

const url = 'https://larch.alienvault.cloud';

export function usmAlarm(uuid: string, more: object = {}): Record<string, unknown> {
  return {
    uuid,
    status: 'open',
    priority: 50,
    priority_label: 'medium',
    // The collector reads up to the last whole second.
    timestamp_occured: String(Date.now() - 1000),
    rule_intent: 'Reconnaissance & Probing',
    rule_strategy: 'Portscan',
    rule_method: 'Nmap',
    sources: [],
    destinations: [],
    events: [],
    ...more,
  };
}

export class UsmAnywhere extends StandInVendor {
  readonly name = 'USM Anywhere';
  override readonly givesLinks = false;
  readonly alarms: Record<string, unknown>[] = [];
  private readonly tokens = new Set<string>();

  override publish(mark: string, ageMs = 0): void {
    super.publish(mark, ageMs);
    this.alarms.push(usmAlarm(mark, { timestamp_occured: String(Date.now() - ageMs) }));
  }

  override expireTokens(): void {
    this.tokens.clear();
  }

  override takes(call: Call): boolean {
    return this.serves(call) || call.url.href === `${url}/api/2.0/oauth/token`;
  }

  serves(call: Call): boolean {
    return call.url.href.startsWith(`${url}/api/2.0/alarms?`);
  }

  answer(call: Call, response: ServerResponse): void {
    sendJson(response, ...this.replyTo(call));
  }

  private replyTo(call: Call): JsonReply {
    if (!this.serves(call)) return this.issueToken(call);
    if (!this.tokens.has(call.headers.authorization ?? ''))
      return [401, { error: 'invalid_token' }];

    const query = call.url.searchParams;
    const from = Number(query.get('timestamp_occured_gte'));
    const to = Number(query.get('timestamp_occured_lte') ?? Infinity);
    const all = this.alarms.filter((it) => !(timeOf(it) < from || timeOf(it) > to));
    const number = Number(query.get('page'));
    const { items } = this.pageOf(all, String(number));
    let totalPages = 1;
    while (this.pageOf(all, String(totalPages - 1)).next) totalPages++;
    return [
      200,
      {
        ...(items.length > 0 && { _embedded: { alarms: items } }),
        page: { number, totalElements: all.length, totalPages: all.length && totalPages },
      },
    ];
  }

  protected async create(app: Client): Promise<string> {
    const client = { url, clientId: 'guardianx', clientSecret: this.secret };
    const body = { kind: 'usm-anywhere', name: this.name, pollingInterval: 5, ...client } as const;
    return (await app.call(routes.createFeed, { body })).id;
  }

  /** Each alarm must be both an event and an alarm. */
  override async stored(app: Client): Promise<string[]> {
    const query = { feedId: this.id, pageSize: 1000 };
    const { alarms } = await app.call(routes.listAlarms, { query });
    const ids = new Set(alarms.map(({ alarm_id }) => alarm_id));
    return (await super.stored(app)).filter((mark) => ids.has(mark));
  }

  private issueToken(call: Call): JsonReply {
    const isAsked = call.method === 'POST' && call.body === 'grant_type=client_credentials';
    if (!isAsked || call.headers.authorization !== `Basic ${btoa(`guardianx:${this.secret}`)}`)
      return [401, { error: 'Unauthorized', message: 'Bad credentials' }];
    const token = crypto.randomUUID();
    this.tokens.add(`Bearer ${token}`);
    return [200, { access_token: token, token_type: 'bearer', expires_in: 899 }];
  }
}

const timeOf = (alarm: Record<string, unknown>) => Number(alarm.timestamp_occured);
