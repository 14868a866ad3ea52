import type { Body, Profile, routes } from '@guardianx/contracts';
import type { SignedIn } from '@guardianx/platform';
import { Injectable, NotFoundException } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { ClientSession } from 'mongodb';
import { Model } from 'mongoose';
import { Accounts } from '../users/accounts';
import type { UserRecord } from '../users/user.schema';
import { toProfile } from '../users/views';
import { AvatarRecord } from './avatar.schema';
import { imageTypeOf } from './image-type';

@Injectable()
export class ProfileService {
  constructor(
    @InjectModel(AvatarRecord.name) private readonly avatars: Model<AvatarRecord>,
    private readonly accounts: Accounts,
  ) {}

  rename(by: SignedIn, names: Body<typeof routes.updateProfile>): Promise<Profile> {
    return this.update(by, Object.keys(names), (user) => {
      user.firstName = names.first_name ?? user.firstName;
      user.lastName = names.last_name ?? user.lastName;
    });
  }

  setAvatar(by: SignedIn, bytes: Buffer): Promise<Profile> {
    const type = imageTypeOf(bytes);
    const file = `${Date.now()}.${type}`;
    return this.update(by, ['avatar_url'], async (user, session) => {
      user.avatarFile = file;
      await this.avatars.updateOne(
        { _id: user._id },
        { file, type, bytes },
        { session, upsert: true },
      );
    });
  }

  removeAvatar(by: SignedIn): Promise<Profile> {
    return this.update(by, ['avatar_url'], (user, session) => this.dropAvatar(user, session));
  }

  async dropAvatar(user: UserRecord, session: ClientSession): Promise<void> {
    user.avatarFile = undefined;
    await this.avatars.deleteOne({ _id: user._id }, { session });
  }

  async avatar(userId: string, file: string): Promise<AvatarRecord> {
    const avatar = await this.avatars.findOne({ _id: userId, file });
    if (!avatar) throw new NotFoundException('Avatar not found');
    return avatar;
  }

  private async update(
    by: SignedIn,
    fields: string[],
    edit: (user: UserRecord, session: ClientSession) => void | Promise<void>,
  ): Promise<Profile> {
    const saved = await this.accounts.changeOwn(by, async (user, { session, audit }) => {
      await edit(user, session);
      audit({ type: 'profile_update', details: { updated_fields: fields } });
      return user;
    });
    return toProfile(saved);
  }
}
