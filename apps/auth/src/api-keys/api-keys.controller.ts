import { routes, type Body, type Paging, type Reply } from '@guardianx/contracts';
import { CurrentRequester, Route, ValidBody, ValidQuery, type SignedIn } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { done, type Done } from '../done';
import { ApiKeysService } from './api-keys.service';

@Controller()
export class ApiKeysController {
  constructor(private readonly apiKeys: ApiKeysService) {}

  @Route(routes.listApiKeys)
  list(@ValidQuery() paging: Paging): Promise<Reply<typeof routes.listApiKeys>> {
    return this.apiKeys.list(paging);
  }

  @Route(routes.createApiKey)
  create(
    @CurrentRequester() by: SignedIn,
    @ValidBody() body: Body<typeof routes.createApiKey>,
  ): Promise<Reply<typeof routes.createApiKey>> {
    return this.apiKeys.create(by, body);
  }

  @Route(routes.revokeApiKey)
  revoke(@CurrentRequester() by: SignedIn, @Param('id') id: string): Done {
    return done(this.apiKeys.revoke(by, id));
  }
}
