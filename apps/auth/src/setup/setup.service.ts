import { describeProblems, routes, type Body } from '@guardianx/contracts';
import { sameToken, setupToken } from '@guardianx/credentials';
import { Config, type Requester } from '@guardianx/platform';
import {
  ConflictException,
  ForbiddenException,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { itself } from '../changes/changes';
import { hashNewPassword, hashPassword, isCommon } from '../passwords/hashing';
import { SessionsService, type IssuedSession } from '../sessions/sessions.service';
import { Accounts } from '../users/accounts';
import type { UserRecord } from '../users/user.schema';

type NewUser = Omit<Body<typeof routes.completeSetup>, 'token' | 'useCookie'>;

const presetSchema = routes.completeSetup.body.pick({ email: true, password: true });

/** Makes the first administrator: from the settings, or through the one-time link. */
@Injectable()
export class SetupService implements OnApplicationBootstrap {
  private readonly logger = new Logger('Setup');

  constructor(
    private readonly accounts: Accounts,
    private readonly sessions: SessionsService,
    private readonly config: Config,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!(await this.isRequired())) return;
    const { firstAdmin, secret, publicUrl } = this.config;
    if (firstAdmin.email === undefined && firstAdmin.password === undefined) {
      this.logger.log(
        `To create the first administrator, open ${publicUrl}/setup#token=${setupToken(secret)}`,
      );
      return;
    }
    const preset = presetSchema.safeParse(firstAdmin);
    if (!preset.success) {
      throw new Error(
        `GUARDIANX_ADMIN_EMAIL and GUARDIANX_ADMIN_PASSWORD: ${describeProblems(preset.error)}`,
      );
    }
    const { email, password } = preset.data;
    // Not refused: an unattended first start has nobody to choose another.
    if (isCommon(password))
      this.logger.warn('GUARDIANX_ADMIN_PASSWORD is a common password. Sign in and change it.');
    await this.create(itself, { email, passwordHash: await hashPassword(password) });
  }

  async isRequired(): Promise<boolean> {
    return !(await this.accounts.anyExists());
  }

  async complete(
    by: Requester,
    token: string,
    { password, ...person }: NewUser,
  ): Promise<IssuedSession> {
    if (!sameToken(token, setupToken(this.config.secret))) {
      throw new ForbiddenException(
        'This set-up link is not valid. Use the one that GuardianX printed at start.',
      );
    }
    const first =
      (await this.isRequired()) &&
      (await this.create(by, { ...person, passwordHash: await hashNewPassword(password) }));
    if (!first)
      throw new ConflictException('The first administrator exists already. Please sign in.');
    return this.accounts.change(by, first._id, (user, change) =>
      this.sessions.start(user, change, { method: 'password', rememberMe: false }),
    );
  }

  private create(
    by: Requester,
    person: Pick<UserRecord, 'email'> & Partial<UserRecord>,
  ): Promise<UserRecord | undefined> {
    const fields = { ...person, role: 'admin', status: 'active', isFirst: true } as const;
    return this.accounts.create(by, fields, { type: 'first_administrator_created' });
  }
}
