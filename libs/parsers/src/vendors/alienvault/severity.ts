import type { Severity } from '@guardianx/contracts';

const severities = new Map<string, Severity>([
  ['very high', 'critical'],
  ['high', 'high'],
  ['medium', 'medium'],
  ['low', 'low'],
]);

/** For a pulse's threat level and an alarm's risk level. */
export function severityOfThreat(level: string | undefined): Severity {
  if (level === undefined) return 'medium';
  return severities.get(level.trim().toLowerCase()) ?? 'informational';
}
