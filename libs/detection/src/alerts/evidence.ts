import type { SecurityEvent } from '@guardianx/contracts';

const evidenceLength = 16_384;
const textLength = 4096;
const valueLength = 512;

function smallEntries<T>(record: Record<string, T>, count: number): Record<string, T> {
  const small = Object.entries(record).filter(
    (entry) => JSON.stringify(entry).length <= valueLength,
  );
  return Object.fromEntries(small.slice(0, count));
}

/** The copy of an event that an alert keeps. A very large one is cut down, and says so. */
export function evidenceOf(event: SecurityEvent): string {
  const whole = JSON.stringify(event);
  if (whole.length <= evidenceLength) return whole;
  return JSON.stringify({
    ...event,
    message: event.message.slice(0, textLength),
    rawLog: event.rawLog.slice(0, textLength),
    fields: smallEntries(event.fields, 50),
    details: smallEntries(event.details, 10),
    metadata: { ...smallEntries(event.metadata, 10), truncated: true },
  } satisfies SecurityEvent);
}

export function readEvidence(evidence: string[]): SecurityEvent[] {
  return evidence
    .map((json) => JSON.parse(json) as SecurityEvent)
    .sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp));
}
