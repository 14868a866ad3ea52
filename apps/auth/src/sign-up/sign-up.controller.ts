import { routes, type Body, type Reply } from '@guardianx/contracts';
import { CurrentRequester, Route, ValidBody, type Requester } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { done, type Done } from '../done';
import { unhurried } from '../messages/unhurried';
import { SignUpService } from './sign-up.service';

@Controller()
export class SignUpController {
  constructor(private readonly signUps: SignUpService) {}

  @Route(routes.signUp)
  async signUp(
    @CurrentRequester() by: Requester,
    @ValidBody() body: Body<typeof routes.signUp>,
  ): Promise<Reply<typeof routes.signUp>> {
    await unhurried(this.signUps.signUp(by, body));
    return { success: true, message: 'Check your email for the confirmation link.' };
  }

  @Route(routes.confirmEmail)
  confirm(
    @CurrentRequester() by: Requester,
    @ValidBody() { token }: Body<typeof routes.confirmEmail>,
  ): Done {
    return done(this.signUps.confirm(by, token));
  }

  @Route(routes.acceptInvitation)
  accept(
    @CurrentRequester() by: Requester,
    @ValidBody() body: Body<typeof routes.acceptInvitation>,
  ): Done {
    return done(this.signUps.acceptInvitation(by, body));
  }
}
