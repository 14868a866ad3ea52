import type { Body, Reply, routes, RuleChoice } from '@guardianx/contracts';
import { ConflictException, Injectable } from '@nestjs/common';
import { RuleQueries } from './rule-queries';
import { RuleStore } from './rule-store';
import { RulesService } from './rules.service';

const missingFrom = (ids: string[], found: string[]) => {
  const there = new Set(found);
  return ids.filter((id) => !there.has(id));
};

/** Changes to many rules. Each is one transaction, so matchers load the rules again once. */
@Injectable()
export class BulkChangesService {
  constructor(
    private readonly store: RuleStore,
    private readonly queries: RuleQueries,
    private readonly rules: RulesService,
  ) {}

  async setSwitches({
    ids: given,
    filter,
    total,
    ...switches
  }: Body<typeof routes.switchRules>): Promise<Reply<typeof routes.switchRules>> {
    const ids = await this.idsOf({ ids: given, filter, total });
    return this.store.change(async (change) => {
      const found = await this.store.idsAmong(change, ids);
      const updated = await this.store.switchAll(change, found, switches);
      return { updated, unchanged: found.length - updated, missing: missingFrom(ids, found) };
    });
  }

  async remove(choice: RuleChoice): Promise<Reply<typeof routes.deleteRules>> {
    const ids = await this.idsOf(choice);
    const found = await this.rules.removeAll(ids);
    return { deleted: found.length, missing: missingFrom(ids, found) };
  }

  private async idsOf({ ids, filter, total }: RuleChoice): Promise<string[]> {
    const chosen = filter ? await this.queries.idsPassing(filter) : [...new Set(ids)];
    if (total !== undefined && total !== chosen.length) {
      throw new ConflictException(
        `The number of these rules is now ${chosen.length}, not ${total}. Nothing was changed`,
      );
    }
    return chosen;
  }
}
