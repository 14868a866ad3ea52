import { randomToken } from '@guardianx/credentials';
import { isDuplicateKey } from '@guardianx/platform';
import { Injectable, UnauthorizedException, type OnModuleInit } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { hash, verify } from '@node-rs/argon2';
import { Model } from 'mongoose';
import { UserRecord } from './user.schema';

export interface NewUser {
  email: string;
  password: string;
  firstName: string;
  lastName: string;
}

// Keyboards differ in how they compose the same accented letter.
const normalised = (password: string) => password.normalize('NFKC');

/** The library's algorithm is argon2id; these are the costs that OWASP advises for it. */
const hashPassword = (password: string) =>
  hash(normalised(password), { memoryCost: 19_456, timeCost: 2, parallelism: 1 });

@Injectable()
export class UsersService implements OnModuleInit {
  /** Checked when an address has no account, so that the answer takes just as long. */
  private readonly decoyHash = hashPassword(randomToken());

  constructor(@InjectModel(UserRecord.name) private readonly users: Model<UserRecord>) {}

  async onModuleInit(): Promise<void> {
    await this.users.init();
  }

  async anyExists(): Promise<boolean> {
    return (await this.users.exists({})) !== null;
  }

  /** Gives undefined when there is an account already. */
  async createFirstAdministrator({
    email,
    password,
    firstName,
    lastName,
  }: NewUser): Promise<UserRecord | undefined> {
    if (await this.anyExists()) return undefined;
    const passwordHash = await hashPassword(password);
    try {
      return await this.users.create({
        email,
        passwordHash,
        firstName,
        lastName,
        role: 'admin',
        isFirst: true,
      });
    } catch (error) {
      if (isDuplicateKey(error)) return undefined;
      throw error;
    }
  }

  async withPassword(email: string, password: string): Promise<UserRecord> {
    const user = await this.users.findOne({ email }).lean();
    const isRight = await verify(
      user?.passwordHash ?? (await this.decoyHash),
      normalised(password),
    );
    if (!user || !isRight) throw new UnauthorizedException('Invalid email or password.');
    return user;
  }

  async get(id: string): Promise<UserRecord> {
    const user = await this.users.findById(id).lean();
    if (!user) throw new UnauthorizedException('Authentication required');
    return user;
  }
}
