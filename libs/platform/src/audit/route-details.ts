import type { RouteAudit } from '@guardianx/contracts';

export interface Call {
  params: unknown;
  query: unknown;
  body: unknown;
  reply?: unknown;
}

const longestText = 2000;
const mostItems = 1000;

function clipped(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice(0, mostItems).map(clipped);
  return typeof value === 'string' ? value.slice(0, longestText) : value;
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
