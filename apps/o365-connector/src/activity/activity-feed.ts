import { VendorApi, type Refusal, type TimeWindow, type VendorAnswer } from '@guardianx/collection';
import { limits, type MicrosoftStream } from '@guardianx/contracts';
import { z } from 'zod';
import type { GraphStream } from '../graph/graph-list';
import type { Access } from '../tenant/access';
import { explain, isThrottling } from '../tenant/refusals';

type ActivityStream = Exclude<MicrosoftStream, GraphStream>;

const contentTypes: Record<ActivityStream, string> = {
  'entra-activity': 'Audit.AzureActiveDirectory',
  'exchange-activity': 'Audit.Exchange',
  'sharepoint-activity': 'Audit.SharePoint',
  'general-activity': 'Audit.General',
  'dlp-activity': 'DLP.All',
};

/** What an empty list is answered with is not documented. */
const listIn = ({ body }: VendorAnswer) => z.array(z.unknown()).parse(body ?? []);

const subscriptionSchema = z.object({ contentType: z.string(), status: z.string() });

const inWholeSeconds = (time: Date) => time.toISOString().slice(0, 19);

/** One content type of the Office 365 Management Activity API. */
export class ActivityFeed {
  readonly contentType: string;
  private readonly api: VendorApi;
  private readonly starter: VendorApi;

  constructor(
    stream: ActivityStream,
    private readonly tenantId: string,
    { outbound, origin, limiter, credentials, ifDenied }: Access,
  ) {
    this.contentType = contentTypes[stream];
    const options = {
      base: `${origin}/api/v1.0/${tenantId}/activity/feed/`,
      credentials,
      isThrottling,
      explain: (refusal: Refusal) => explain(refusal, ifDenied),
      answerBytes: limits.expandedBytes,
    };
    this.api = new VendorApi(outbound, { ...options, pacer: limiter.activity });
    // Starts have a limit of their own, and a refused one must not hold the other streams back.
    this.starter = new VendorApi(outbound, { ...options, attempts: 1 });
  }

  async isSubscribed(signal: AbortSignal): Promise<boolean> {
    const answer = await this.api.call(this.withPublisher('subscriptions/list'), { signal });
    return listIn(answer).some((item) => {
      const { data } = subscriptionSchema.safeParse(item);
      // It spells a content type as whoever started it did.
      const isOurs = data?.contentType.toLowerCase() === this.contentType.toLowerCase();
      return isOurs && data.status.toLowerCase() === 'enabled';
    });
  }

  async subscribe(signal: AbortSignal): Promise<void> {
    const link = this.withPublisher(`subscriptions/start?contentType=${this.contentType}`);
    await this.starter.call(link, { method: 'POST', body: '', signal });
  }

  /** The blobs that were made in a window, whenever their events happened. */
  async blobs(
    { from, to }: Pick<TimeWindow, 'from' | 'to'>,
    signal: AbortSignal,
  ): Promise<unknown[]> {
    const range = `startTime=${inWholeSeconds(from)}&endTime=${inWholeSeconds(to)}`;
    const first = `subscriptions/content?contentType=${this.contentType}&${range}`;
    const nextOf = ({ headers }: VendorAnswer) => {
      const link = headers.nextpageuri ?? headers.nextpageurl;
      return link && this.withPublisher(String(link));
    };
    const pages: unknown[][] = [];
    for await (const page of this.api.pages(this.withPublisher(first), nextOf, signal))
      pages.push(listIn(page));
    return pages.flat();
  }

  async download(contentUri: string, signal: AbortSignal): Promise<unknown> {
    return (await this.api.call(this.withPublisher(contentUri), { signal })).body;
  }

  /** Calls that name no publisher share one quota worldwide. Self-hosted, the tenant is its own. */
  private withPublisher(link: string): string {
    if (/[?&]PublisherIdentifier=/i.test(link)) return link;
    return `${link}${link.includes('?') ? '&' : '?'}PublisherIdentifier=${this.tenantId}`;
  }
}
