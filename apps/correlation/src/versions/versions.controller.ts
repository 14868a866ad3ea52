import { routes, type Body, type Query, type Reply, type Rule } from '@guardianx/contracts';
import { CurrentCaller, Route, ValidBody, ValidQuery, type Caller } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { VersionsService } from './versions.service';

@Controller()
export class VersionsController {
  constructor(private readonly versions: VersionsService) {}

  @Route(routes.listRuleVersions)
  list(
    @Param('id') id: string,
    @ValidQuery() paging: Query<typeof routes.listRuleVersions>,
  ): Promise<Reply<typeof routes.listRuleVersions>> {
    return this.versions.list(id, paging);
  }

  @Route(routes.rollBackRule)
  rollBack(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @ValidBody() { version }: Body<typeof routes.rollBackRule>,
  ): Promise<Rule> {
    return this.versions.rollBack(caller, id, version);
  }
}
