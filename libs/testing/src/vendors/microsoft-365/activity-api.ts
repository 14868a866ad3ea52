import { randomUUID } from 'node:crypto';
import type { Call } from '../../stand-in';
import { refusal, type Answer, type Pager } from './answers';

const dayMs = 24 * 3600_000;

export interface ContentBlob {
  id: string;
  contentType: string;
  created: number;
  content: unknown;
  /** It is still listed, and can no longer be read. */
  isExpired?: boolean;
}

const timeOf = (text: string | null) =>
  /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/.test(text ?? '') ? Date.parse(`${String(text)}Z`) : NaN;

/** The Office 365 Management Activity API. */
export class ActivityApi {
  readonly subscriptions = new Set<string>();
  isAuditing = true;
  private readonly blobs: ContentBlob[] = [];
  private readonly starts = new Map<string, number>();

  add(contentType: string, content: unknown, created = Date.now()): ContentBlob {
    const blob = { id: `${created}$${randomUUID()}$audit`, contentType, created, content };
    this.blobs.push(blob);
    return blob;
  }

  answer(call: Call, pager: Pager): Answer {
    const { pathname, searchParams } = call.url;
    const [, operation = ''] = pathname.split('/activity/feed/');
    const contentType = searchParams.get('contentType') ?? '';
    // The real one would take the call, and count it against a quota that the whole world shares.
    if (!searchParams.has('PublisherIdentifier')) return refusal(403, 'AF429');

    if (operation === 'subscriptions/list') {
      const body = [...this.subscriptions].map((it) => ({ contentType: it, status: 'enabled' }));
      return { body };
    }
    if (!this.isAuditing) {
      const message = `Microsoft.Office.Compliance.Audit.DataServiceException: Tenant ${randomUUID()} does not exist.\r\n   at AzureManager`;
      return refusal(400, 'StartSubscription [CorrId=0] failed. Exception', message);
    }
    if (operation === 'subscriptions/start' && call.method === 'POST')
      return this.start(contentType);
    if (operation === 'subscriptions/content') return this.list(call, contentType, pager);

    const blob = this.blobs.find(({ id }) => operation === `audit/${id}`);
    if (!blob) return refusal(404, 'AF20050', "The specified content doesn't exist.");
    return blob.isExpired
      ? refusal(400, 'AF20051', 'Content has expired.')
      : { body: blob.content };
  }

  private start(contentType: string): Answer {
    if (Date.now() - (this.starts.get(contentType) ?? 0) < 15 * 60_000)
      return refusal(403, '429', 'Too many frequent subscription start requests.');
    this.starts.set(contentType, Date.now());
    this.subscriptions.add(contentType);
    return { body: { contentType, status: 'enabled', webhook: null } };
  }

  private list(call: Call, contentType: string, pager: Pager): Answer {
    const { origin, pathname, searchParams } = call.url;
    if (!this.subscriptions.has(contentType)) return refusal(400, 'AF20022');
    const [from, to] = [timeOf(searchParams.get('startTime')), timeOf(searchParams.get('endTime'))];
    if (!(from <= to && to - from <= dayMs && from >= Date.now() - 7 * dayMs))
      return refusal(400, 'AF20055', 'The window must be at most 24 hours, within 7 days.');

    const found = this.blobs
      .filter((it) => it.contentType === contentType && from <= it.created && it.created < to)
      .map(({ id, created }) => ({
        contentType,
        contentId: id,
        contentUri: origin + pathname.replace('subscriptions/content', () => `audit/${id}`),
        contentCreated: new Date(created).toISOString(),
        contentExpiration: new Date(created + 7 * dayMs).toISOString(),
      }));
    const { items, next } = pager(found, call, 'nextPage');
    // Microsoft's pages spell the header both ways, and its link leaves the publisher out.
    const header = searchParams.has('nextPage') ? 'NextPageUrl' : 'NextPageUri';
    const link = next?.replace(/&PublisherIdentifier=[^&]*/, '');
    return { body: items, headers: link ? { [header]: link } : {} };
  }
}
