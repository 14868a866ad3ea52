import { twinField, type Fields, type Severity } from '@guardianx/contracts';
import type { Reading } from '../../reading';
import { set } from '../fields';
import type { Outcome } from '../meaning';

const outcomes = new Map<string, Outcome>([
  ['success', 'success'],
  ['succeeded', 'success'],
  ['partiallysucceeded', 'success'],
  ['true', 'success'],
  ['failure', 'failure'],
  ['failed', 'failure'],
  ['false', 'failure'],
]);

export const outcomeOf = (result: string | undefined) => outcomes.get(result?.toLowerCase() ?? '');

/** SharePoint's ways to write a principal name. */
const claimPrefix = /^(?:i:0#\.f\|membership\||urn:spo:guest#)/;

/**
 * Microsoft spells one principal name in several letter cases, which would split a rule's group. So
 * `name` is in lower case, and `email` has the record's spelling. Other names are left alone.
 */
export function setPrincipal(
  fields: Fields,
  user: 'user' | 'user.target',
  written: string | undefined,
): void {
  const name = written?.replace(claimPrefix, '');
  if (name?.includes('@')) {
    fields[`${user}.name`] = name.toLowerCase();
    fields[`${user}.email`] = name;
  } else set(fields, `${user}.name`, name);
}

/** Graph and the Management Activity API both report sign-ins and changes to the directory. */
export function setTwin(
  fields: Fields,
  reporter: 'graph' | 'activity',
  sharedId: string | undefined,
  act = 'sign in',
): void {
  // Office 365 ends an operation with a full stop, and writes zeros where it has no id.
  if (sharedId !== undefined && /[^0-]/.test(sharedId))
    fields[twinField] = `${reporter}:${sharedId}/${act.replace(/\.$/, '')}`.toLowerCase();
}

export interface Audit {
  activity: string;
  actor: string | undefined;
  failed: boolean;
  category: string | undefined;
}

function severityOf({ activity, failed }: Audit): Severity {
  if (failed) return 'high';
  if (/password|admin|role/i.test(activity)) return 'medium';
  return /sign in|login/i.test(activity) ? 'low' : 'informational';
}

/** The user, severity, category and message that all of Microsoft's audit records share. */
export function describeAudit(reading: Reading, audit: Audit): void {
  setPrincipal(reading.fields, 'user', audit.actor);
  reading.severity = severityOf(audit);
  reading.category = audit.category ?? 'AuditLog';
  reading.message ||= `${audit.activity} by ${audit.actor ?? 'System'}`;
}
