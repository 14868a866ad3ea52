import type { Rule, RuleDefinition } from '@guardianx/contracts';
import type { Switches } from '@guardianx/detection';
import type { Caller } from '@guardianx/platform';
import { BadRequestException, ConflictException, Injectable } from '@nestjs/common';
import { storageProblems } from '../files/read-drafts';
import { RuleReader } from '../files/rule-reader';
import { TuningStore } from '../tuning/tuning-store';
import { RuleActivity } from './rule-activity';
import { draftOf, withSwitches, type RuleDraft } from './rule-content';
import { RuleQueries } from './rule-queries';
import { ruleNotFound, RuleStore, switchedDraft } from './rule-store';
import { editionOf, type RuleRecord } from './rule.schema';

/** Creates, edits and deletes rules. */
@Injectable()
export class RulesService {
  constructor(
    private readonly store: RuleStore,
    private readonly queries: RuleQueries,
    private readonly reader: RuleReader,
    private readonly activity: RuleActivity,
    private readonly tuning: TuningStore,
  ) {}

  async create(caller: Caller, rule: RuleDefinition): Promise<Rule> {
    const draft = await this.checked(rule, rule.id);
    const { id } = draft;
    await this.store.assertRoomFor(1);
    await this.store.change(async (change) => {
      if ((await this.store.findAll([id], change)).has(id))
        throw new ConflictException(`A rule with the id ${id} exists already`);
      await this.store.save(change, [{ ...draft, old: undefined }], caller.name);
    });
    return this.queries.get(id);
  }

  async replace(caller: Caller, id: string, rule: RuleDefinition, version?: number): Promise<Rule> {
    if (rule.id !== undefined && rule.id !== id)
      throw new BadRequestException("A rule's id cannot be changed");
    const draft = await this.checked(rule, id);
    return this.edit(caller, id, () => draft, version);
  }

  setSwitches(caller: Caller, id: string, switches: Partial<Switches>): Promise<Rule> {
    return this.edit(caller, id, (old) => switchedDraft(old, switches));
  }

  async remove(id: string): Promise<void> {
    if ((await this.removeAll([id])).length === 0) throw ruleNotFound();
  }

  /** Gives the ids of those that were there. */
  async removeAll(ids: string[]): Promise<string[]> {
    const ruleId = { $in: ids };
    const found = await this.store.change(async (change) => {
      const there = await this.store.idsAmong(change, ids);
      await this.store.remove(change, there);
      await this.tuning.exceptions.deleteMany({ ruleId }, { session: change.session });
      return there;
    });
    await this.activity.forget({ ruleId });
    return found;
  }

  /** `version` is the one that the caller started from, if they care. */
  async edit(
    caller: Caller,
    id: string,
    edited: (old: RuleRecord) => RuleDraft,
    version?: number,
  ): Promise<Rule> {
    await this.store.change(async (change) => {
      const old = await this.store.get(id, change);
      const { version: newest, savedBy } = editionOf(old);
      if (version !== undefined && version !== newest) {
        throw new ConflictException(
          `This rule is now at version ${newest}${savedBy ? `, saved by ${savedBy}` : ''}. Open it again`,
        );
      }
      await this.store.save(change, [{ ...edited(old), old }], caller.name);
    });
    return this.queries.get(id);
  }

  private async checked(rule: RuleDefinition, id: string | undefined): Promise<RuleDraft> {
    if (rule.sigma !== undefined) {
      const draft = await this.reader.run('readOne', { text: rule.sigma, id });
      if (draft.links.kind === 'native')
        throw new BadRequestException('sigma: this is a native rule, not a Sigma document');
      return withSwitches(draft, rule);
    }
    const problems = storageProblems(rule);
    if (problems.length > 0) throw new BadRequestException(problems.join('; '));
    return draftOf(id ?? crypto.randomUUID(), rule);
  }
}
