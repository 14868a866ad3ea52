import {
  routes,
  type Body,
  type IpRestriction,
  type Reply,
  type SecurityPolicy,
} from '@guardianx/contracts';
import { CurrentRequester, Route, ValidBody, type SignedIn } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { done, type Done } from '../done';
import { PolicyService } from './policy.service';

@Controller()
export class PolicyController {
  constructor(private readonly policy: PolicyService) {}

  @Route(routes.getSecurityPolicy)
  get(): Promise<SecurityPolicy> {
    return this.policy.get();
  }

  @Route(routes.updateSecurityPolicy)
  update(
    @CurrentRequester() by: SignedIn,
    @ValidBody() body: Body<typeof routes.updateSecurityPolicy>,
  ): Promise<SecurityPolicy> {
    return this.policy.update(by, body);
  }

  @Route(routes.listIpRestrictions)
  async restrictions(
    @CurrentRequester() by: SignedIn,
  ): Promise<Reply<typeof routes.listIpRestrictions>> {
    return { ipRestrictions: await this.policy.restrictions(), yourAddress: by.address };
  }

  @Route(routes.addIpRestriction)
  add(
    @CurrentRequester() by: SignedIn,
    @ValidBody() body: Body<typeof routes.addIpRestriction>,
  ): Promise<IpRestriction> {
    return this.policy.addRestriction(by, body);
  }

  @Route(routes.removeIpRestriction)
  remove(@CurrentRequester() by: SignedIn, @Param('id') id: string): Done {
    return done(this.policy.removeRestriction(by, id));
  }

  @Route(routes.clearIpRestrictions)
  clear(@CurrentRequester() by: SignedIn): Done {
    return done(this.policy.clearRestrictions(by));
  }
}
