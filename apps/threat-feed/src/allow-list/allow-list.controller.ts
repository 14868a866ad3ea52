import { routes, type AllowedValue, type Body, type Query, type Reply } from '@guardianx/contracts';
import { CurrentCaller, Route, ValidBody, ValidQuery, type Caller } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { AllowList } from './allow-list';

@Controller()
export class AllowListController {
  constructor(private readonly allowList: AllowList) {}

  @Route(routes.listAllowedValues)
  list(
    @ValidQuery() query: Query<typeof routes.listAllowedValues>,
  ): Promise<Reply<typeof routes.listAllowedValues>> {
    return this.allowList.list(query);
  }

  @Route(routes.allowValue)
  add(
    @CurrentCaller() caller: Caller,
    @ValidBody() body: Body<typeof routes.allowValue>,
  ): Promise<AllowedValue> {
    return this.allowList.add(caller, body);
  }

  @Route(routes.deleteAllowedValue)
  async remove(@Param('id') id: string): Promise<Reply<typeof routes.deleteAllowedValue>> {
    return { success: true, value: await this.allowList.remove(id) };
  }
}
