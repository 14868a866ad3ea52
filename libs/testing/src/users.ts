import { routes, type Role, type Session } from '@guardianx/contracts';
import { createHmac, randomBytes } from 'node:crypto';
import { Secret } from 'otpauth';
import { Client } from './client';

/** A signed-in user. Its `call` and `request` act as them. */
export class TestUser extends Client {
  readonly id: string;

  constructor(
    url: string,
    readonly credentials: { email: string; password: string },
    readonly session: Session,
  ) {
    super(url, () => Promise.resolve(session.access_token));
    this.id = session.user.id;
  }
}

export const newCredentials = (name = 'user'): TestUser['credentials'] => ({
  email: `${name}-${randomBytes(4).toString('hex')}@example.com`,
  password: randomBytes(18).toString('base64url'),
});

/** Invites someone new, accepts for them and signs them in. */
export async function inviteUser(
  administrator: Client,
  anonymous: Client,
  role: Role,
): Promise<TestUser> {
  const credentials = newCredentials(role);
  const { email, password } = credentials;
  const { link } = await administrator.call(routes.inviteUser, { body: { email, role } });
  const token = link.split('#token=')[1] ?? '';
  await anonymous.call(routes.acceptInvitation, {
    body: { token, firstName: 'Test', lastName: role, password },
  });
  const session = await anonymous.call(routes.login, { body: credentials });
  return new TestUser(anonymous.url, credentials, session);
}

/** RFC 6238 by hand, so that the product's library is checked against something else. */
export function totpCode(key: string, stepsAhead = 0): string {
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000) + stepsAhead));
  const mac = createHmac('sha1', Secret.fromBase32(key).bytes).update(step).digest();
  const number = mac.readUInt32BE(mac.readUInt8(19) & 0xf) & 0x7fffffff;
  return String(number % 1_000_000).padStart(6, '0');
}
