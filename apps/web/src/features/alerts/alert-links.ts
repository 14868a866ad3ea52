import type { AlertSummary } from '@guardianx/contracts';

export const alertsUrl = (params: Record<string, string> = {}): string =>
  `/log-ingestion?${new URLSearchParams({ tab: 'correlation', ...params }).toString()}`;

export const alertUrl = ({ id }: AlertSummary): string => alertsUrl({ alert: id });

/** Who or what the alert is about, such as the attacker's address. */
export const groupValues = ({ group }: AlertSummary): string =>
  Object.entries(group)
    .map(([field, value]) => value ?? `no ${field}`)
    .join(', ');
