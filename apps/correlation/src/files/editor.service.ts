import type { Body, Reply, routes, Rule } from '@guardianx/contracts';
import { linkRules, usedBy, writeRule } from '@guardianx/detection';
import type { Caller } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { RuleCatalog } from '../rules/rule-catalog';
import { contentOf, withSwitches } from '../rules/rule-content';
import { RuleStore } from '../rules/rule-store';
import type { RuleRecord, StoredDefinition } from '../rules/rule.schema';
import { RulesService } from '../rules/rules.service';
import { TuningStore } from '../tuning/tuning-store';
import { RuleReader } from './rule-reader';

/** Without its switches, which are no part of a version. */
export const textOf = (id: string, definition: StoredDefinition): string =>
  writeRule({ id, ...contentOf(definition), isActive: true });

/** A rule as the text that someone edits. */
@Injectable()
export class EditorService {
  constructor(
    private readonly store: RuleStore,
    private readonly catalog: RuleCatalog,
    private readonly tuning: TuningStore,
    private readonly reader: RuleReader,
    private readonly rules: RulesService,
  ) {}

  async read(id: string): Promise<Reply<typeof routes.getRuleText>> {
    return { text: textOf(id, (await this.store.get(id)).definition) };
  }

  async replace(
    caller: Caller,
    id: string,
    { text, version }: Body<typeof routes.replaceRuleText>,
  ): Promise<Rule> {
    const draft = await this.reader.run('readOne', { text, id });
    // The switches stay as they are, unless the text itself holds the rule back.
    const { isActive, silent } = draft.definition;
    const edited = ({ definition: old }: RuleRecord) =>
      withSwitches(draft, { isActive: old.isActive && isActive, silent: silent ?? old.silent });
    return this.rules.edit(caller, id, edited, version);
  }

  /** Judges the text as if it had been saved: among the stored rules, and with the stored lists. */
  async check(text: string): Promise<Reply<typeof routes.checkRules>> {
    const [{ drafts, refused }, { entries, listNames }] = await Promise.all([
      this.reader.run('readText', text),
      this.catalog.current(),
    ]);
    const own = drafts.map(({ id, links }) => ({ id, links, isActive: true }));
    const ownIds = new Set(own.map(({ id }) => id));
    const stored = entries.filter(({ id }) => !ownIds.has(id));
    const { problems, find } = linkRules([...own, ...stored], listNames);
    const used = usedBy(own, find).flatMap(({ id }) => (ownIds.has(id) ? [] : id));

    const [others, lists] = await Promise.all([this.store.findAll(used), this.tuning.namedLists()]);
    const tests = await this.reader.run('runTests', {
      rules: drafts.map(({ id, definition }) => ({ id, ...definition })),
      others: [...others].map(([id, { definition }]) => ({ id, ...definition })),
      lists,
    });
    const known = new Set(entries.map(({ id }) => id));
    return {
      rules: drafts.map(({ id, definition }) => ({
        id,
        name: definition.name,
        exists: known.has(id),
      })),
      problems: refused.map(({ file, ...problem }) => problem),
      blocked: drafts.flatMap(({ id, line, definition }) => {
        const reason = problems.get(id);
        return reason ? { line, rule: definition.name, reason } : [];
      }),
      tests,
    };
  }
}
