import { IntegrationError, VendorApi, type VendorAnswer } from '@guardianx/collection';
import { limits, type MicrosoftStream } from '@guardianx/contracts';
import { isObject } from '@guardianx/parsers';
import { z } from 'zod';
import type { Access } from '../tenant/access';
import { identify, type Page, type RecordKind } from '../tenant/records';
import { explain } from '../tenant/refusals';
import type { Limiter } from '../tenant/tenant-limits';

interface Resource extends Pick<RecordKind, 'keyOf'> {
  path: string;
  timeField: string;
  limit: keyof Limiter;
}

/** With a licence. A free tenant keeps 7, and simply has nothing older to give. */
export const keptDays = 30;

const resources = {
  'directory-audits': {
    path: '/v1.0/auditLogs/directoryAudits',
    timeField: 'activityDateTime',
    limit: 'reports',
    keyOf: ({ id }) => [id],
  },
  'sign-ins': {
    path: '/v1.0/auditLogs/signIns',
    timeField: 'createdDateTime',
    limit: 'reports',
    // The steps of one sign-in can share its id.
    keyOf: ({ id, status }) => [id, isObject(status) ? status.errorCode : null],
  },
  alerts: {
    path: '/v1.0/security/alerts_v2',
    timeField: 'lastUpdateDateTime',
    limit: 'security',
    keyOf: ({ id, lastUpdateDateTime, status }) => [id, lastUpdateDateTime, status],
  },
} satisfies Partial<Record<MicrosoftStream, Resource>>;
export type GraphStream = keyof typeof resources;

export const isGraphStream = (id: MicrosoftStream): id is GraphStream => id in resources;

export interface GraphQuery {
  from: Date;
  to: Date;
  filter?: string;
  pageSize?: number;
  newestFirst?: boolean;
}

const pageSchema = z.object({
  value: z.array(z.unknown()),
  '@odata.nextLink': z.string().nullish(),
});

const nextOf = ({ body }: VendorAnswer) => pageSchema.parse(body)['@odata.nextLink'] ?? null;

/** One of Microsoft Graph's lists of records, which is asked by time. */
export class GraphList {
  private readonly resource: Resource;
  private readonly api: VendorApi;

  constructor(
    private readonly name: GraphStream,
    { outbound, origin, limiter, credentials, ifDenied }: Access,
  ) {
    this.resource = resources[name];
    this.api = new VendorApi(outbound, {
      base: origin,
      // Or newer sources of alerts, such as Defender for Cloud, all read `unknownFutureValue`.
      headers: { prefer: 'include-unknown-enum-members' },
      credentials,
      pacer: limiter[this.resource.limit],
      explain: (refusal) => explain(refusal, ifDenied),
      answerBytes: limits.expandedBytes,
    });
  }

  async *pages(query: GraphQuery, signal: AbortSignal): AsyncGenerator<Page> {
    for await (const answer of this.api.pages(this.linkTo(query), nextOf, signal))
      yield this.read(answer);
  }

  /** The first page of a query, or the one at an earlier page's `next`. */
  async page(
    at: GraphQuery | string,
    signal: AbortSignal,
  ): Promise<Page & { next: string | null }> {
    if (typeof at === 'string' && URL.parse(at)?.pathname !== this.resource.path)
      throw new IntegrationError('validation', '`next` is not a link to a page of these records');
    const answer = await this.api.call(typeof at === 'string' ? at : this.linkTo(at), { signal });
    return { ...this.read(answer), next: nextOf(answer) };
  }

  private linkTo({ from, to, filter, pageSize, newestFirst }: GraphQuery): string {
    const { path, timeField } = this.resource;
    const range = `${timeField} ge ${from.toISOString()} and ${timeField} le ${to.toISOString()}`;
    const options = [
      `$filter=${encodeURIComponent(filter ? `${range} and (${filter})` : range)}`,
      pageSize && `$top=${pageSize}`,
      newestFirst && `$orderby=${timeField}%20desc`,
    ];
    return `${path}?${options.filter(Boolean).join('&')}`;
  }

  private read({ body }: VendorAnswer): Page {
    return identify(
      { name: this.name, keptDays, keyOf: this.resource.keyOf },
      pageSchema.parse(body).value,
    );
  }
}
