import type { AlertSummary } from '@guardianx/contracts';
import { quoteField, termFor } from '@guardianx/detection/search';

export const alertsUrl = (params: Record<string, string> = {}): string =>
  `/log-ingestion?${new URLSearchParams({ tab: 'correlation', ...params }).toString()}`;

export const alertUrl = ({ id }: AlertSummary): string => alertsUrl({ alert: id });

/** Who or what the alert is about, such as the attacker's address. */
export const groupValues = ({ group }: AlertSummary): string =>
  Object.entries(group)
    .map(([field, value]) => value ?? `no ${field}`)
    .join(', ');

const searchTerm = ([field, value]: [string, string | null]) =>
  value === null ? `NOT ${quoteField(field)}:*` : termFor(field, value);

/** The dashboard, at everything that the alert's group did while the alert lasted. */
export function groupEventsUrl({ group, firstEventAt, lastEventAt }: AlertSummary): string {
  const q = Object.entries(group).map(searchTerm).join(' ');
  return `/dashboard?${new URLSearchParams({ q, from: firstEventAt, to: lastEventAt }).toString()}`;
}
