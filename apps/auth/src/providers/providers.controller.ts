import { providerIds, routes, type Body, type Query, type Reply } from '@guardianx/contracts';
import {
  CurrentRequester,
  Route,
  ValidBody,
  ValidQuery,
  type Requester,
  type SignedIn,
} from '@guardianx/platform';
import { Controller, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { done, type Done } from '../done';
import { AuthSettings } from '../settings';
import { SignUpService } from '../sign-up/sign-up.service';
import { IdentitiesService } from './identities.service';
import { SignOnService } from './sign-on.service';

@Controller()
export class ProvidersController {
  constructor(
    private readonly signOn: SignOnService,
    private readonly identities: IdentitiesService,
    private readonly signUps: SignUpService,
    private readonly settings: AuthSettings,
  ) {}

  @Route(routes.getSignInOptions)
  async options(): Promise<Reply<typeof routes.getSignInOptions>> {
    const { providers, mail, sms } = this.settings;
    return {
      providers: providerIds.map((id) => ({
        id,
        name: providers[id].name,
        configured: providers[id].client !== undefined,
      })),
      signUp: await this.signUps.isOpen(),
      mail: mail !== undefined,
      sms: sms !== undefined,
    };
  }

  @Route(routes.authorize)
  async authorize(
    @ValidQuery() query: Query<typeof routes.authorize>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    reply.header('location', await this.signOn.beginSignIn(reply, query));
  }

  @Route(routes.finishAuthorizing)
  async finish(
    @CurrentRequester() by: Requester,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    reply.header('location', await this.signOn.finish(reply, by));
  }

  @Route(routes.linkIdentity)
  async link(
    @CurrentRequester() by: SignedIn,
    @ValidBody() { provider }: Body<typeof routes.linkIdentity>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Reply<typeof routes.linkIdentity>> {
    return { url: await this.signOn.beginLinking(reply, by, provider) };
  }

  @Route(routes.unlinkIdentity)
  unlink(@CurrentRequester() by: SignedIn, @Param('id') id: string): Done {
    return done(this.identities.unlink(by, id));
  }
}
