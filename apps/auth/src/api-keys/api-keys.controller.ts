import { routes, type Body, type Paging, type Reply } from '@guardianx/contracts';
import { CurrentCaller, Route, ValidBody, ValidQuery, type Caller } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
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
    @CurrentCaller() caller: Caller,
    @ValidBody() body: Body<typeof routes.createApiKey>,
  ): Promise<Reply<typeof routes.createApiKey>> {
    return this.apiKeys.create(caller, body);
  }

  @Route(routes.revokeApiKey)
  async revoke(@Param('id') id: string): Promise<Reply<typeof routes.revokeApiKey>> {
    await this.apiKeys.revoke(id);
    return { success: true };
  }
}
