import type { SecurityEvent } from '@guardianx/contracts';

/** A rule names a source in any letter case. */
export const clockKey = (source: string): string => source.toLowerCase();

/** Moves each source's clock up to its latest event. One that is dated ahead counts as of its receipt. */
export function advanceClocks(clocks: Map<string, number>, events: SecurityEvent[]): void {
  for (const { source, timestamp, receivedAt } of events) {
    const key = clockKey(source);
    const time = Date.parse(timestamp < receivedAt ? timestamp : receivedAt);
    if (time > (clocks.get(key) ?? -Infinity)) clocks.set(key, time);
  }
}
