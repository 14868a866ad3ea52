import type { IndicatorState, ListedIndicator } from '@guardianx/contracts';
import { shardOf, whyTooBroad } from '@guardianx/detection';
import { hash } from 'node:crypto';
import type { Entry } from './collections';
import type { Report, ReportedIndicator } from './report';

/** An entry, before the store has dated and numbered it. */
export type Draft = Omit<Entry, 'addedAt' | 'serial' | 'dueAt'>;

const shardPrefix = (shard: number) => `${shard.toString(16).padStart(3, '0')} `;
const valuePrefix = (value: string) => `${shardPrefix(shardOf(value))}${value} `;

/** `!` is the character after the space that ends a prefix. */
const idsFrom = (prefix: string) => ({ _id: { $gte: prefix, $lt: `${prefix.slice(0, -1)}!` } });
export const inShard = (shard: number) => idsFrom(shardPrefix(shard));
export const withValue = (value: string) => idsFrom(valuePrefix(value));

export const shardOfId = (id: string): number => parseInt(id.slice(0, 3), 16);
export const valueOfId = (id: string): string => id.slice(4, id.lastIndexOf(' '));

export const reportKeyOf = (feedId: string, reportId: string): string =>
  hash('sha256', JSON.stringify([feedId, reportId]), 'base64url').slice(0, 16);

const timeOf = (time: number | undefined) =>
  Number.isNaN(new Date(time ?? NaN).getTime()) ? undefined : time;

export async function* draftsOf(feed: string, reports: Report[]): AsyncGenerator<Draft> {
  for (const { id, severity = 'medium', indicators } of reports) {
    const report = reportKeyOf(feed, id);
    const draftOf = (indicator: ReportedIndicator): Draft => ({
      _id: valuePrefix(indicator.value) + report,
      v: 1,
      type: indicator.type,
      feed,
      report,
      severity: indicator.severity ?? severity,
      validFrom: timeOf(indicator.validFrom),
      validUntil: timeOf(indicator.validUntil),
      revoked: indicator.revoked ? true : undefined,
      ignored: whyTooBroad(indicator) ? true : undefined,
    });
    for await (const indicator of indicators) yield draftOf(indicator);
  }
}

const terms = ['severity', 'validFrom', 'validUntil', 'revoked', 'ignored'] as const;
export const saySame = (a: Draft, b: Draft): boolean => terms.every((term) => a[term] === b[term]);

export function stateOf(entry: Draft, now: number): IndicatorState {
  if (entry.revoked) return 'revoked';
  if (entry.ignored) return 'ignored';
  if ((entry.validUntil ?? Infinity) <= now) return 'expired';
  return (entry.validFrom ?? -Infinity) > now ? 'pending' : 'live';
}

export function describeEntry(entry: Entry, now: number): ListedIndicator {
  const { type, severity, validFrom, validUntil, addedAt } = entry;
  const indicator = { type, value: valueOfId(entry._id) };
  return {
    ...indicator,
    severity,
    state: stateOf(entry, now),
    ignoredBecause: whyTooBroad(indicator),
    validFrom: validFrom === undefined ? null : new Date(validFrom).toISOString(),
    validUntil: validUntil === undefined ? null : new Date(validUntil).toISOString(),
    addedAt: new Date(addedAt).toISOString(),
  };
}
