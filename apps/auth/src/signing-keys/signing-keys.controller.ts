import { routes, type Reply } from '@guardianx/contracts';
import { Route } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { SigningKeysService } from './signing-keys.service';

@Controller()
export class SigningKeysController {
  constructor(private readonly signingKeys: SigningKeysService) {}

  @Route(routes.getSigningKeys)
  async list(): Promise<Reply<typeof routes.getSigningKeys>> {
    return { keys: await this.signingKeys.publicKeys() };
  }
}
