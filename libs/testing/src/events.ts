import type { SecurityEvent } from '@guardianx/contracts';

let made = 0;

/** A complete event, for tests that care about only a few of its parts. */
export function eventWith(parts: Partial<SecurityEvent> = {}): SecurityEvent {
  const message = parts.message ?? 'something happened';
  return {
    id: `event-${++made}`,
    timestamp: '2026-03-14T09:00:00.000Z',
    receivedAt: '2026-03-14T09:00:01.000Z',
    source: 'test',
    sourceType: 'siem-generic',
    severity: 'informational',
    message,
    status: 'active',
    format: 'raw',
    rawLog: message,
    metadata: {},
    details: {},
    fields: {},
    ...parts,
  };
}
