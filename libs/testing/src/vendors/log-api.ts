import { routes } from '@guardianx/contracts';
import type { ServerResponse } from 'node:http';
import type { Client } from '../client';
import type { Call } from '../stand-in';
import { sendJson, StandInVendor } from './stand-in-vendor';

const url = 'https://logs.example.com/v1/logs';

/** Any API that a source polls by its URL. */
export class LogApi extends StandInVendor {
  readonly name = 'A polled URL';

  serves(call: Call): boolean {
    return call.url.href.startsWith(url);
  }

  answer(call: Call, response: ServerResponse): void {
    if (call.headers.authorization !== `Bearer ${this.secret}`) {
      sendJson(response, 401, {});
      return;
    }
    const logs = this.records
      .toReversed()
      .map(({ mark, time }) => ({ id: mark, timestamp: new Date(time).toISOString() }));
    const { items, next } = this.pageOf(logs, call.url.searchParams.get('page'));
    sendJson(response, 200, { logs: items, next: this.linkTo(call, 'page', next) });
  }

  protected async create(app: Client): Promise<string> {
    const polling = { polling: true, pollingInterval: 5000, idField: 'id' };
    const source = { type: 'siem-generic', name: this.name, url, authToken: this.secret } as const;
    return (await app.call(routes.createSource, { body: { ...source, ...polling } })).id;
  }

  override async stored(app: Client): Promise<string[]> {
    const query = { source: this.name, from: '2000-01-01', pageSize: 1000 };
    const { logs } = await app.call(routes.listEvents, { query });
    return logs.map(({ rawLog }) => this.markIn(rawLog));
  }

  override async problem(app: Client): Promise<string | undefined> {
    return (await app.call(routes.getSource, { params: { id: this.id } })).problem ?? undefined;
  }
}
