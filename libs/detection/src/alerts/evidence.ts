import { repeatCountField, twinField, type SecurityEvent } from '@guardianx/contracts';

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
export function evidenceOf(event: SecurityEvent): SecurityEvent {
  if (event.rawLog.length <= textLength) return event;
  if (JSON.stringify(event).length <= evidenceLength) return event;
  const { [repeatCountField]: repeats, [twinField]: twin } = event.fields;
  return {
    ...event,
    category: event.category?.slice(0, valueLength),
    message: event.message.slice(0, textLength),
    rawLog: event.rawLog.slice(0, textLength),
    fields: {
      ...smallEntries(event.fields, 50),
      ...(typeof repeats === 'number' && { [repeatCountField]: repeats }),
      ...(typeof twin === 'string' && { [twinField]: twin.slice(0, valueLength) }),
    },
    details: smallEntries(event.details, 10),
    metadata: { ...smallEntries(event.metadata, 10), truncated: true },
  };
}

export const oldestFirst = (a: SecurityEvent, b: SecurityEvent): number =>
  Date.parse(a.timestamp) - Date.parse(b.timestamp);
