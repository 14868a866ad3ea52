import { routes, type Body, type Reply } from '@guardianx/contracts';
import { CurrentRequester, Route, ValidBody, type SignedIn } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { done, type Done } from '../done';
import type { Challenge } from './codes';
import { FactorsService } from './factors.service';

@Controller()
export class FactorsController {
  constructor(private readonly factors: FactorsService) {}

  @Route(routes.enrolFactor)
  enrol(
    @CurrentRequester() by: SignedIn,
    @ValidBody() body: Body<typeof routes.enrolFactor>,
  ): Promise<Reply<typeof routes.enrolFactor>> {
    return this.factors.enrol(by, body);
  }

  @Route(routes.challengeFactor)
  challenge(
    @CurrentRequester() by: SignedIn,
    @Param('id') id: string,
    // eslint-disable-next-line @typescript-eslint/no-unused-vars -- It refuses any channel but SMS.
    @ValidBody() _channel: unknown,
  ): Promise<Challenge> {
    return this.factors.challenge(by, id);
  }

  @Route(routes.verifyFactor)
  verify(
    @CurrentRequester() by: SignedIn,
    @Param('id') id: string,
    @ValidBody() body: Body<typeof routes.verifyFactor>,
  ): Promise<Reply<typeof routes.verifyFactor>> {
    return this.factors.verify(by, id, body);
  }

  @Route(routes.removeFactor)
  remove(@CurrentRequester() by: SignedIn, @Param('id') id: string): Done {
    return done(this.factors.remove(by, id));
  }

  @Route(routes.renewRecoveryCodes)
  async renew(@CurrentRequester() by: SignedIn): Promise<Reply<typeof routes.renewRecoveryCodes>> {
    return { recovery_codes: await this.factors.renewRecoveryCodes(by) };
  }
}
