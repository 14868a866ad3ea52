import type { AlertSummary, SecurityEvent } from '@guardianx/contracts';

export type Entry = { kind: 'event'; item: SecurityEvent } | { kind: 'alert'; item: AlertSummary };

/**
 * Newest first, with an alert above the event that raised it. While there are more events to load,
 * older alerts wait for them: shown now, they would suggest that nothing happened in between.
 */
export function timelineOf(
  events: SecurityEvent[],
  alerts: AlertSummary[],
  hasMoreEvents: boolean,
): Entry[] {
  const timeOf = ({ timestamp }: { timestamp: string }) => Date.parse(timestamp);
  const oldest = events.at(-1);
  const reached = hasMoreEvents && oldest ? timeOf(oldest) : -Infinity;
  return [
    ...alerts
      .filter((item) => timeOf(item) >= reached)
      .map((item): Entry => ({ kind: 'alert', item })),
    ...events.map((item): Entry => ({ kind: 'event', item })),
  ].sort((one, other) => timeOf(other.item) - timeOf(one.item));
}
