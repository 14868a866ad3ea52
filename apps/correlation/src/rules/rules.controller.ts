import {
  routes,
  type Body,
  type Query,
  type Reply,
  type Rule,
  type RuleDefinition,
} from '@guardianx/contracts';
import { Route, ValidBody, ValidQuery } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { RulesService } from './rules.service';

@Controller()
export class RulesController {
  constructor(private readonly rules: RulesService) {}

  @Route(routes.listRules)
  list(
    @ValidQuery() query: Query<typeof routes.listRules>,
  ): Promise<Reply<typeof routes.listRules>> {
    return this.rules.list(query);
  }

  @Route(routes.getRule)
  get(@Param('id') id: string): Promise<Rule> {
    return this.rules.get(id);
  }

  @Route(routes.createRule)
  create(@ValidBody() rule: RuleDefinition): Promise<Rule> {
    return this.rules.create(rule);
  }

  @Route(routes.replaceRule)
  replace(@Param('id') id: string, @ValidBody() rule: RuleDefinition): Promise<Rule> {
    return this.rules.replace(id, rule);
  }

  @Route(routes.switchRule)
  setActive(
    @Param('id') id: string,
    @ValidBody() { isActive }: Body<typeof routes.switchRule>,
  ): Promise<Rule> {
    return this.rules.setActive(id, isActive);
  }

  @Route(routes.deleteRule)
  async remove(@Param('id') id: string): Promise<Reply<typeof routes.deleteRule>> {
    await this.rules.remove(id);
    return { success: true };
  }
}
