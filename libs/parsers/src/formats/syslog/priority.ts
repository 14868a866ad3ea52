import { syslogSeverities } from '../../levels';
import type { Reading } from '../../reading';

export const highestPriority = 191;
const [auth, authpriv] = [4, 10];

/** The severity and the category that a priority implies. */
export function applyPriority(reading: Reading, priority: number): void {
  const facility = priority >> 3;
  reading.severity = syslogSeverities[priority & 7];
  if (facility === auth || facility === authpriv) reading.category = 'Authentication';
}

export function setPriority(reading: Reading, priority: number): void {
  reading.fields['log.syslog.priority'] = priority;
  reading.fields['log.syslog.facility.code'] = priority >> 3;
  reading.fields['log.syslog.severity.code'] = priority & 7;
  applyPriority(reading, priority);
}
