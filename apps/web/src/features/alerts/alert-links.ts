import type { AlertSummary } from '@guardianx/contracts';

export const alertsUrl = (params: Record<string, string> = {}): string =>
  `/log-ingestion?${new URLSearchParams({ tab: 'correlation', ...params }).toString()}`;

export const alertUrl = ({ id }: AlertSummary): string => alertsUrl({ alert: id });

/** Who or what the alert is about, such as the attacker's address. */
export const groupValues = ({ group }: AlertSummary): string =>
  Object.entries(group)
    .map(([field, value]) => value ?? `no ${field}`)
    .join(', ');

function searchTerm([field, value]: [string, string | null]): string {
  const name = field.replace(/[^\p{L}\p{N}_@.-]/gu, '\\$&');
  return value === null ? `NOT ${name}:*` : `${name}:"${value.replace(/["\\]/g, '\\$&')}"`;
}

/** The dashboard, at everything that the alert's group did while the alert lasted. */
export function groupEventsUrl({ group, firstEventAt, lastEventAt }: AlertSummary): string {
  const q = Object.entries(group).map(searchTerm).join(' ');
  return `/dashboard?${new URLSearchParams({ q, from: firstEventAt, to: lastEventAt }).toString()}`;
}
