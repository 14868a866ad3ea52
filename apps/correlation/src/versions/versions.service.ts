import { pageOf, type Paging, type Reply, type routes, type Rule } from '@guardianx/contracts';
import { pageWindow, type Caller } from '@guardianx/platform';
import { Injectable, NotFoundException } from '@nestjs/common';
import { textOf } from '../files/editor.service';
import { draftOf, withSwitches } from '../rules/rule-content';
import { RuleStore } from '../rules/rule-store';
import { editionOf } from '../rules/rule.schema';
import { RulesService } from '../rules/rules.service';
import { VersionShelf } from './version-shelf';

@Injectable()
export class VersionsService {
  constructor(
    private readonly store: RuleStore,
    private readonly shelf: VersionShelf,
    private readonly rules: RulesService,
  ) {}

  async list(id: string, paging: Paging): Promise<Reply<typeof routes.listRuleVersions>> {
    const record = await this.store.get(id);
    const total = editionOf(record).version;
    const { skip, limit } = pageWindow(paging);
    const found = await this.shelf.read(record, total - skip, limit);
    return {
      versions: found.map(({ version, savedAt, savedBy, definition }) => ({
        version,
        savedAt: savedAt.toISOString(),
        savedBy,
        text: textOf(id, definition),
      })),
      ...pageOf(paging, total),
    };
  }

  async rollBack(caller: Caller, id: string, version: number): Promise<Rule> {
    const [earlier] = await this.shelf.read(await this.store.get(id), version, 1);
    if (!earlier) throw new NotFoundException(`This rule has no version ${version}`);
    const draft = draftOf(id, earlier.definition);
    return this.rules.edit(caller, id, (old) => withSwitches(draft, old.definition));
  }
}
