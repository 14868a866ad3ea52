import type { Factor } from '@guardianx/contracts';

export function factorName({ factor_type: type, friendly_name: name, phone }: Factor): string {
  const kind = type === 'totp' ? 'Authenticator app' : `Phone ${phone ?? ''}`;
  return name ? `${name} (${kind})` : kind;
}
