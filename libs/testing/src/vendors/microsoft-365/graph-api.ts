import type { Call } from '../../stand-in';
import { refusal, type Answer, type Pager } from './answers';

const lists = {
  'directory-audits': ['/v1.0/auditLogs/directoryAudits', 'activityDateTime'],
  'sign-ins': ['/v1.0/auditLogs/signIns', 'createdDateTime'],
  alerts: ['/v1.0/security/alerts_v2', 'lastUpdateDateTime'],
} as const;
export type GraphListName = keyof typeof lists;

const keptMs = 30 * 24 * 3600_000;

export const graphListOf = ({ url }: Call): GraphListName | undefined =>
  (Object.keys(lists) as GraphListName[]).find((name) => lists[name][0] === url.pathname);

/** Microsoft Graph's audit and security lists. */
export class GraphApi {
  private readonly held: { list: GraphListName; time: number; record: unknown }[] = [];

  /** `time` is what a filter finds the record by. */
  add(list: GraphListName, time: number, ...records: unknown[]): void {
    this.held.push(...records.map((record) => ({ list, time, record })));
  }

  answer(call: Call, pager: Pager): Answer {
    const list = graphListOf(call);
    if (!list) return refusal(400, 'BadRequest', 'Resource not found for the segment.');
    const [, field] = lists[list];
    const filter = call.url.searchParams.get('$filter') ?? '';
    const [, start = '', end = '', activity] =
      new RegExp(
        `^${field} ge (\\S+) and ${field} le (\\S+)(?: and \\(activityDisplayName eq '(.*)'\\))?$`,
      ).exec(filter) ?? [];
    const [from, to] = [Date.parse(start), Date.parse(end)];
    if (!(from <= to)) return refusal(400, 'BadRequest', 'Invalid filter clause');
    if (from < Date.now() - keptMs)
      return refusal(400, 'UnknownError', `Minimum allowed time for ${field} is 30 days ago`);

    const found = this.held
      .filter((it) => it.list === list && from <= it.time && it.time <= to)
      .sort((a, b) => b.time - a.time)
      .map(({ record }) => record)
      .filter((record) => !activity || JSON.stringify(record).includes(`"${activity}"`));
    const { items, next } = pager(found, call, '$skiptoken');
    return { body: { value: items, '@odata.nextLink': next } };
  }
}
