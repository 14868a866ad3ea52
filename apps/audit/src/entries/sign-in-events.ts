import { ownSignInType, ownSource, type AuditEntry, type RawBatch } from '@guardianx/contracts';
import { randomBytes } from 'node:crypto';

const wordings = new Map([
  ['login', { said: 'signed in to GuardianX', severity: 'informational' }],
  ['login_failed', { said: 'failed to sign in to GuardianX', severity: 'medium' }],
  ['mfa_failed', { said: 'gave GuardianX a wrong code', severity: 'medium' }],
]);

function logOf(entry: AuditEntry, { said, severity }: { said: string; severity: string }): string {
  const { reason } = entry.event_details;
  return JSON.stringify({
    timestamp: entry.created_at,
    message: `${entry.actor ?? 'Somebody'} ${said} from ${entry.ip_address}`,
    severity,
    category: 'Authentication',
    'event.category': 'authentication',
    'event.action': entry.event_type,
    'event.outcome': entry.outcome,
    'event.reason': typeof reason === 'string' ? reason : undefined,
    'user.name': entry.actor ?? undefined,
    'user.id': entry.user_id ?? undefined,
    'source.ip': entry.ip_address,
    'user_agent.original': entry.user_agent || undefined,
  });
}

/** The sign-ins among some entries, as logs. Their identities make a redelivery count once. */
export function signInBatch(entries: AuditEntry[], now: number): RawBatch | undefined {
  const signIns = entries.flatMap((entry) => {
    const wording = wordings.get(entry.event_type);
    return wording ? { log: logOf(entry, wording), identity: `audit/${entry.id}` } : [];
  });
  if (signIns.length === 0) return undefined;
  return {
    id: randomBytes(12).toString('hex'),
    receivedAt: now,
    source: ownSource,
    sourceType: ownSignInType,
    format: 'json',
    logs: signIns.map(({ log }) => log),
    wrappers: signIns.map(({ identity }) => ({ identity })),
  };
}
