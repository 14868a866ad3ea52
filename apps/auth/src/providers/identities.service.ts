import { isDuplicateKey, type Requester, type SignedIn } from '@guardianx/platform';
import { ConflictException, Injectable, NotFoundException } from '@nestjs/common';
import { SessionStore } from '../sessions/session-store';
import { SignInService, type Admission } from '../sign-in/sign-in.service';
import { SignUpService } from '../sign-up/sign-up.service';
import { Accounts, type AccountChange } from '../users/accounts';
import { activate, type UserRecord } from '../users/user.schema';
import { SignOnProblem } from './provider';
import { Providers, type Identity } from './providers';

function verifiedEmailOf({ email }: Identity): string {
  if (email === undefined) throw new SignOnProblem('unverified_email');
  return email;
}

function attach(user: UserRecord, identity: Identity, change: AccountChange): void {
  const { provider, subject } = identity;
  if (user.identities.some((known) => known.subject === subject)) return;
  const email = verifiedEmailOf(identity);
  user.unlinkedSubjects = user.unlinkedSubjects?.filter((other) => other !== subject);
  user.identities.push({
    id: crypto.randomUUID(),
    provider,
    subject,
    email,
    createdAt: new Date(),
  });
  change.audit({ type: 'identity_linked', details: { provider, email } });
  if (user.status === 'active') change.tell(`A sign-in provider (${provider}) was linked.`);
}

/** Which account a provider's person gets into. */
@Injectable()
export class IdentitiesService {
  constructor(
    private readonly accounts: Accounts,
    private readonly sessions: SessionStore,
    private readonly signIns: SignInService,
    private readonly signUps: SignUpService,
    private readonly providers: Providers,
  ) {}

  async signIn(by: Requester, identity: Identity, rememberMe: boolean): Promise<Admission> {
    const { _id } = await this.accountFor(by, identity);
    return this.accounts.change(by, _id, async (user, change) => {
      if (user.unlinkedSubjects?.includes(identity.subject)) throw new SignOnProblem('unlinked');
      attach(user, identity, change);
      if (user.status !== 'active') {
        // Whoever signed up never proved the address, and may be a stranger lying in wait.
        user.set({
          passwordHash: undefined,
          firstName: identity.firstName,
          lastName: identity.lastName,
        });
        await change.shutOut();
        activate(user);
      }
      return this.signIns.admit(user, change, { method: identity.provider, rememberMe });
    });
  }

  async link(by: Requester, identity: Identity, sessionId: string): Promise<void> {
    const session = await this.sessions.findLive(sessionId);
    if (!session) throw new SignOnProblem('expired');
    try {
      await this.accounts.change(by, session.userId, (user, change) =>
        attach(user, identity, change),
      );
    } catch (error) {
      throw isDuplicateKey(error) ? new SignOnProblem('linked_elsewhere') : error;
    }
  }

  async unlink(by: SignedIn, id: string): Promise<void> {
    await this.sessions.requireRecentSignIn(by);
    await this.accounts.changeOwn(by, (user, change) => {
      const identity = user.identities.find((it) => it.id === id);
      if (!identity) throw new NotFoundException('Identity not found');
      user.identities = user.identities.filter((other) => other.id !== id);
      if (!user.passwordHash && !user.identities.some((it) => this.providers.isSetUp(it.provider)))
        throw new ConflictException('This is your last way to sign in. Set a password first.');
      const { provider, email, subject } = identity;
      user.unlinkedSubjects = [...(user.unlinkedSubjects ?? []), subject];
      change.audit({ type: 'identity_unlinked', details: { provider, email } });
      change.tell(`A sign-in provider (${provider}) was unlinked.`);
    });
  }

  private async accountFor(by: Requester, identity: Identity): Promise<UserRecord> {
    const linked = await this.accounts.withIdentity(identity.subject);
    if (linked) return linked;
    const email = verifiedEmailOf(identity);
    const known = await this.accounts.withEmail(email);
    if (known) return known;

    if (!(await this.signUps.isOpen())) throw new SignOnProblem('sign_up_closed');
    const fields = { email, role: 'pending', status: 'unconfirmed' } as const;
    const deed = { type: 'signup', details: { method: identity.provider } };
    return (await this.accounts.create(by, fields, deed)) ?? this.accountFor(by, identity);
  }
}
