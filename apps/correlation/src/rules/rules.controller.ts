import {
  routes,
  type Body,
  type Query,
  type Reply,
  type Rule,
  type RuleChoice,
  type RuleDefinition,
} from '@guardianx/contracts';
import { CurrentCaller, Route, ValidBody, ValidQuery, type Caller } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { BulkChangesService } from './bulk-changes.service';
import { RuleQueries } from './rule-queries';
import { RulesService } from './rules.service';

@Controller()
export class RulesController {
  constructor(
    private readonly queries: RuleQueries,
    private readonly rules: RulesService,
    private readonly bulk: BulkChangesService,
  ) {}

  @Route(routes.listRules)
  list(
    @ValidQuery() query: Query<typeof routes.listRules>,
  ): Promise<Reply<typeof routes.listRules>> {
    return this.queries.list(query);
  }

  @Route(routes.getRule)
  get(@Param('id') id: string): Promise<Rule> {
    return this.queries.get(id);
  }

  @Route(routes.createRule)
  create(@CurrentCaller() caller: Caller, @ValidBody() rule: RuleDefinition): Promise<Rule> {
    return this.rules.create(caller, rule);
  }

  @Route(routes.replaceRule)
  replace(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @ValidQuery() { version }: Query<typeof routes.replaceRule>,
    @ValidBody() rule: RuleDefinition,
  ): Promise<Rule> {
    return this.rules.replace(caller, id, rule, version);
  }

  @Route(routes.switchRule)
  setSwitches(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @ValidBody() switches: Body<typeof routes.switchRule>,
  ): Promise<Rule> {
    return this.rules.setSwitches(caller, id, switches);
  }

  @Route(routes.deleteRule)
  async remove(@Param('id') id: string): Promise<Reply<typeof routes.deleteRule>> {
    await this.rules.remove(id);
    return { success: true };
  }

  @Route(routes.switchRules)
  switchMany(
    @ValidBody() body: Body<typeof routes.switchRules>,
  ): Promise<Reply<typeof routes.switchRules>> {
    return this.bulk.setSwitches(body);
  }

  @Route(routes.deleteRules)
  removeMany(@ValidBody() choice: RuleChoice): Promise<Reply<typeof routes.deleteRules>> {
    return this.bulk.remove(choice);
  }
}
