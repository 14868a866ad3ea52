import { routes, type Body, type Reply } from '@guardianx/contracts';
import { CurrentRequester, Route, ValidBody, type SignedIn } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { SigningKeysService } from './signing-keys.service';

@Controller()
export class SigningKeysController {
  constructor(private readonly signingKeys: SigningKeysService) {}

  @Route(routes.getSigningKeys)
  async list(): Promise<Reply<typeof routes.getSigningKeys>> {
    return { keys: await this.signingKeys.publicKeys() };
  }

  @Route(routes.rotateSigningKey)
  async rotate(
    @CurrentRequester() by: SignedIn,
    @ValidBody() { retireNow }: Body<typeof routes.rotateSigningKey>,
  ): Promise<Reply<typeof routes.rotateSigningKey>> {
    return { kid: await this.signingKeys.rotate(by, retireNow) };
  }
}
