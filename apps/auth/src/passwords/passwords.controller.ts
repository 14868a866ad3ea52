import { routes, type Body, type Reply } from '@guardianx/contracts';
import {
  CurrentRequester,
  Route,
  ValidBody,
  type Requester,
  type SignedIn,
} from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { done, type Done } from '../done';
import { unhurried } from '../messages/unhurried';
import { PasswordsService } from './passwords.service';

@Controller()
export class PasswordsController {
  constructor(private readonly passwords: PasswordsService) {}

  @Route(routes.forgotPassword)
  async forgot(
    @CurrentRequester() by: Requester,
    @ValidBody() { email }: Body<typeof routes.forgotPassword>,
  ): Promise<Reply<typeof routes.forgotPassword>> {
    await unhurried(this.passwords.forgot(by, email));
    return {
      success: true,
      message: 'If that address has an account, a reset link is on its way.',
    };
  }

  @Route(routes.resetPassword)
  reset(
    @CurrentRequester() by: Requester,
    @ValidBody() body: Body<typeof routes.resetPassword>,
  ): Done {
    return done(this.passwords.reset(by, body));
  }

  @Route(routes.changePassword)
  change(
    @CurrentRequester() by: SignedIn,
    @ValidBody() body: Body<typeof routes.changePassword>,
  ): Done {
    return done(this.passwords.change(by, body));
  }

  /** An administrator who saw the link could take the account, and act in its owner's name. */
  @Route(routes.sendPasswordReset)
  async sendLink(
    @CurrentRequester() by: SignedIn,
    @Param('id') id: string,
  ): Promise<Reply<typeof routes.sendPasswordReset>> {
    const link = await this.passwords.sendResetLink(by, id);
    return { link: by.caller.kind === 'service' ? link : null };
  }
}
