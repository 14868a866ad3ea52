import type { ManagedUser } from '@guardianx/contracts';
import { revealDirection } from '../../ui/format';

export const statusLabels: Record<ManagedUser['status'], string> = {
  active: 'Active',
  unconfirmed: 'Unconfirmed',
  invited: 'Invited',
};

export const nameOf = ({ user_metadata: { first_name, last_name } }: ManagedUser): string =>
  revealDirection(`${first_name} ${last_name}`.trim());

const factorLabels = { totp: 'App', phone: 'Phone' };

export function factorsOf({ factors, mfa_required }: ManagedUser): string {
  const verified = factors.filter(({ status }) => status === 'verified');
  const kinds = new Set(verified.map(({ factor_type }) => factorLabels[factor_type]));
  return [...kinds].join(', ') || (mfa_required ? 'Must set one up' : 'None');
}
