import { routes, type Body, type Profile, type User } from '@guardianx/contracts';
import { BodyBytes, CurrentRequester, Route, ValidBody, type SignedIn } from '@guardianx/platform';
import { Controller, Header, Param, StreamableFile } from '@nestjs/common';
import { Accounts } from '../users/accounts';
import { toProfile } from '../users/views';
import { ProfileService } from './profile.service';

@Controller()
export class ProfileController {
  constructor(
    private readonly profiles: ProfileService,
    private readonly accounts: Accounts,
  ) {}

  @Route(routes.getUser)
  async user(@CurrentRequester() { caller }: SignedIn): Promise<User> {
    return this.accounts.view(await this.accounts.get(caller.id));
  }

  @Route(routes.getProfile)
  async profile(@CurrentRequester() { caller }: SignedIn): Promise<Profile> {
    return toProfile(await this.accounts.get(caller.id));
  }

  @Route(routes.updateProfile)
  rename(
    @CurrentRequester() by: SignedIn,
    @ValidBody() names: Body<typeof routes.updateProfile>,
  ): Promise<Profile> {
    return this.profiles.rename(by, names);
  }

  @Route(routes.uploadAvatar)
  setAvatar(@CurrentRequester() by: SignedIn, @BodyBytes() bytes: Buffer): Promise<Profile> {
    return this.profiles.setAvatar(by, bytes);
  }

  @Route(routes.removeAvatar)
  removeAvatar(@CurrentRequester() by: SignedIn): Promise<Profile> {
    return this.profiles.removeAvatar(by);
  }

  @Route(routes.getAvatar)
  @Header('cache-control', 'private, max-age=86400, immutable')
  @Header('content-security-policy', "default-src 'none'; sandbox")
  async avatar(
    @Param('userId') userId: string,
    @Param('file') file: string,
  ): Promise<StreamableFile> {
    const { bytes, type } = await this.profiles.avatar(userId, file);
    return new StreamableFile(bytes, { type: `image/${type}` });
  }
}
