import type { Factor, ManagedUser, Profile, SecurityPolicy, User } from '@guardianx/contracts';
import type { FactorRecord, UserRecord } from './user.schema';

export const toFactor = (factor: FactorRecord): Factor => ({
  id: factor.id,
  factor_type: factor.kind,
  status: factor.verifiedAt ? 'verified' : 'unverified',
  friendly_name: factor.name,
  phone: factor.phone ? `…${factor.phone.slice(-4)}` : null,
  created_at: factor.createdAt.toISOString(),
});

const metadataOf = ({ _id, firstName, lastName, avatarFile }: UserRecord) => ({
  first_name: firstName,
  last_name: lastName,
  avatar_url: avatarFile ? `/api/avatars/${_id}/${avatarFile}` : null,
});

export const toProfile = (user: UserRecord): Profile => ({
  id: user._id,
  ...metadataOf(user),
  updated_at: user.updatedAt.toISOString(),
});

export const toUser = (user: UserRecord, policy: SecurityPolicy): User => ({
  id: user._id,
  email: user.email,
  role: user.role,
  user_metadata: metadataOf(user),
  factors: user.factors.map(toFactor),
  identities: user.identities.map(({ id, provider, email, createdAt }) => ({
    identity_id: id,
    provider,
    email,
    created_at: createdAt.toISOString(),
  })),
  has_password: user.passwordHash !== undefined,
  recovery_codes_left: user.recoveryCodeHashes.length,
  mfa_required: user.mfaRequired || policy.requireMfa,
});

export const toManagedUser = (user: UserRecord, policy: SecurityPolicy): ManagedUser => ({
  ...toUser(user, policy),
  status: user.status,
  mfa_enabled: user.mfaRequired,
  created_at: user.createdAt.toISOString(),
  last_sign_in_at: user.lastSignInAt?.toISOString() ?? null,
});
