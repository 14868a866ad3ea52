import { microsoftStreams, routes } from '@guardianx/contracts';
import type { ServerResponse } from 'node:http';
import type { Client } from '../../client';
import type { Call } from '../../stand-in';
import { sendJson, StandInVendor } from '../stand-in-vendor';
import { refusal } from './answers';
import type { GraphListName } from './graph-api';
import { MicrosoftTenant } from './microsoft-tenant';
import { activity, alert, directoryAudit, signIn } from './records';

const graphRecords = { 'directory-audits': directoryAudit, 'sign-ins': signIn, alerts: alert };

/** One stream of Microsoft 365, in a tenant of its own. */
export class MicrosoftStreamApi extends StandInVendor {
  readonly name: string;
  private readonly tenant = new MicrosoftTenant(this.secret);

  constructor(private readonly stream: GraphListName | 'sharepoint-activity') {
    super();
    this.name = `Microsoft 365 ${microsoftStreams[stream].label}`;
    this.tenant.pager = (items, call, parameter) => {
      // Graph allows five calls in ten seconds, so a longer list gets larger pages, not more.
      const size = Math.ceil(items.length / 4);
      const quarters = [0, 1, 2, 3].map((at) => items.slice(at * size, (at + 1) * size));
      const filled = quarters.filter((quarter) => quarter.length > 0);
      const page = this.pageOf(filled, call.url.searchParams.get(parameter));
      return { items: page.items.flat(), next: this.linkTo(call, parameter, page.next) };
    };
  }

  serves(call: Call): boolean {
    return this.tenant.issued(call) && !/subscriptions\/(list|start)$/.test(call.url.pathname);
  }

  override takes(call: Call): boolean {
    return this.tenant.takes(call);
  }

  answer(call: Call, response: ServerResponse): void {
    this.tenant.answer(call, response);
  }

  override publish(mark: string, ageMs = 0): void {
    super.publish(mark, ageMs);
    const { stream, tenant } = this;
    const time = Date.now() - ageMs;
    if (stream !== 'sharepoint-activity') {
      tenant.graph.add(stream, time, graphRecords[stream](time, mark));
      return;
    }
    // A record comes in two blobs, and a blob is listed only some time after it was made.
    const records = [activity(time, 'FileAccessed', mark)];
    for (const created of [time, Date.now()])
      tenant.activity.add('Audit.SharePoint', records, created);
  }

  override expireTokens(): void {
    this.tenant.expireTokens();
  }

  override throttle(response: ServerResponse, seconds: number): void {
    const [status, code] =
      this.stream === 'sharepoint-activity' ? [403, 'AF429'] : [429, 'TooManyRequests'];
    sendJson(response, status, refusal(status, code).body, { 'retry-after': `${seconds}.128` });
  }

  protected async create(app: Client): Promise<string> {
    const own = { name: this.name, pollingInterval: 5, streams: [this.stream] };
    const body = { kind: 'microsoft-365' as const, ...this.tenant.settings, ...own };
    return (await app.call(routes.createTenant, { body })).id;
  }
}
