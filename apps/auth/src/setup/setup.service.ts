import { describeProblems, routes } from '@guardianx/contracts';
import { sameToken, setupToken } from '@guardianx/credentials';
import { Config } from '@guardianx/platform';
import {
  ConflictException,
  ForbiddenException,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import type { UserRecord } from '../users/user.schema';
import { UsersService, type NewUser } from '../users/users.service';

const presetSchema = routes.completeSetup.body.pick({ email: true, password: true });

/** Makes the first administrator: from the settings, or through the one-time link. */
@Injectable()
export class SetupService implements OnApplicationBootstrap {
  private readonly logger = new Logger('Setup');

  constructor(
    private readonly users: UsersService,
    private readonly config: Config,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!(await this.isRequired())) return;
    const { firstAdmin, secret } = this.config;
    if (firstAdmin.email === undefined && firstAdmin.password === undefined) {
      this.logger.log(
        `To create the first administrator, open /setup#token=${setupToken(secret)} on the gateway`,
      );
      return;
    }
    const preset = presetSchema.safeParse(firstAdmin);
    if (!preset.success) {
      throw new Error(
        `GUARDIANX_ADMIN_EMAIL and GUARDIANX_ADMIN_PASSWORD: ${describeProblems(preset.error)}`,
      );
    }
    await this.users.createFirstAdministrator({ ...preset.data, firstName: '', lastName: '' });
  }

  async isRequired(): Promise<boolean> {
    return !(await this.users.anyExists());
  }

  async complete(token: string, details: NewUser): Promise<UserRecord> {
    if (!sameToken(token, setupToken(this.config.secret))) {
      throw new ForbiddenException(
        'This set-up link is not valid. Use the one that GuardianX printed at start.',
      );
    }
    const user = await this.users.createFirstAdministrator(details);
    if (!user)
      throw new ConflictException('The first administrator exists already. Please sign in.');
    return user;
  }
}
