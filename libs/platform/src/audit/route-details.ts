import type { RouteAudit } from '@guardianx/contracts';
import { apiKeyPrefix } from '@guardianx/credentials';

export interface Call {
  params: unknown;
  query: unknown;
  body: unknown;
  reply?: unknown;
}

const longestText = 2000;
const mostItems = 1000;
/** People paste a key where its id belongs, and search their logs for one that has leaked. */
const apiKeys = new RegExp(`${apiKeyPrefix}[\\w-]{20,}`, 'g');

function clipped(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice(0, mostItems).map(clipped);
  if (typeof value !== 'string') return value;
  return value.replace(apiKeys, `${apiKeyPrefix}…`).slice(0, longestText);
}

const entriesOf = (from: unknown, names?: string[]) =>
  Object.entries(from ?? {})
    .filter(([name]) => names?.includes(name) ?? true)
    .map(([name, value]) => [name, clipped(value)] as const);

export const detailsOf = (
  { query = [], body = [], reply = [] }: Omit<RouteAudit, 'type'>,
  call: Call,
): Record<string, unknown> =>
  Object.fromEntries([
    ...entriesOf(call.params),
    ...entriesOf(call.query, query),
    ...entriesOf(call.body, body),
    ...entriesOf(call.reply, reply),
  ]);
