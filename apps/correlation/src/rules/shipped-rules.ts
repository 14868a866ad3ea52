import { isRuleFile, readRules } from '@guardianx/detection';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ruleIdOf } from '../files/read-drafts';
import { contentOf, draftOf, withSwitches, type RuleDraft } from './rule-content';
import { RuleStore, type RuleChange } from './rule-store';
import type { StoredDefinition } from './rule.schema';

export const rulesFolder = Symbol('the folder of shipped rules');

export const digestOf = (definition: StoredDefinition) =>
  createHash('sha256')
    .update(JSON.stringify(contentOf(definition)))
    .digest('hex');

/**
 * Installs the rules that come with the product. A later release's version replaces one that nobody
 * has edited; an edited rule is left alone, and a deleted one stays deleted.
 */
@Injectable()
export class ShippedRules implements OnApplicationBootstrap {
  /** What was last shipped under each id. */
  private readonly installed: Collection<{ _id: string; v: 1; digest: string }>;

  constructor(
    @Inject(rulesFolder) private readonly folder: string,
    private readonly store: RuleStore,
    db: Db,
  ) {
    this.installed = db.collection('shipped-rules');
  }

  async onApplicationBootstrap(): Promise<void> {
    const digests = await this.digests();
    const files = (await readdir(this.folder, { recursive: true })).filter(isRuleFile);
    const changed: RuleDraft[] = [];
    for (const file of files) {
      const { rules, problems } = readRules(await readFile(join(this.folder, file), 'utf8'));
      if (problems.length > 0)
        throw new Error(`The shipped rule ${file} is broken: ${problems.join('; ')}`);
      for (const rule of rules) {
        const { id = ruleIdOf(rule), ...definition } = rule;
        if (digests.get(id) !== digestOf(definition)) changed.push(draftOf(id, rule));
      }
    }
    if (changed.length > 0) await this.store.change((change) => this.install(change, changed));
  }

  private async digests(change?: RuleChange): Promise<Map<string, string>> {
    const found = await this.installed.find({}, { session: change?.session }).toArray();
    return new Map(found.map(({ _id, digest }) => [_id, digest]));
  }

  private async install(change: RuleChange, drafts: RuleDraft[]): Promise<void> {
    const digests = await this.digests(change);
    const records = await this.store.findAll(
      drafts.map(({ id }) => id),
      change,
    );
    const writes = drafts.flatMap((draft) => {
      const old = records.get(draft.id);
      if (old ? digestOf(old.definition) !== digests.get(draft.id) : digests.has(draft.id))
        return [];
      return { ...withSwitches(draft, (old ?? draft).definition), old };
    });
    await this.store.save(change, writes, null);
    await this.installed.bulkWrite(
      drafts.map(({ id, definition }) => ({
        updateOne: {
          filter: { _id: id },
          update: { $set: { v: 1, digest: digestOf(definition) } },
          upsert: true,
        },
      })),
      { session: change.session },
    );
  }
}
