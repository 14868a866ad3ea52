import { readRules } from '@guardianx/detection';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RuleStore } from './rule-store';
import type { StoredDefinition } from './rule.schema';

export const rulesFolder = Symbol('the folder of shipped rules');

/** Switching a rule off is not an edit to it. */
export const digestOf = ({ isActive, ...content }: StoredDefinition) =>
  createHash('sha256').update(JSON.stringify(content)).digest('hex');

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
    const digests = new Map(
      (await this.installed.find().toArray()).map(({ _id, digest }) => [_id, digest]),
    );
    for (const file of (await readdir(this.folder)).filter((name) => name.endsWith('.yml'))) {
      const { rules, problems } = readRules(await readFile(join(this.folder, file), 'utf8'));
      if (problems.length > 0)
        throw new Error(`The shipped rule ${file} is broken: ${problems.join('; ')}`);
      for (const { id = file, ...definition } of rules) {
        if (digests.get(id) !== digestOf(definition)) await this.installOne(id, definition);
      }
    }
  }

  private installOne(id: string, definition: StoredDefinition): Promise<void> {
    return this.store.change(async ({ session, find, save }) => {
      const $set = { v: 1, digest: digestOf(definition) } as const;
      const before = await this.installed.findOneAndUpdate(
        { _id: id },
        { $set },
        { upsert: true, session },
      );
      const stored = (await find(id))?.definition;
      if (!before && !stored) await save(id, definition);
      if (stored && digestOf(stored) === before?.digest)
        await save(id, { ...definition, isActive: stored.isActive });
    });
  }
}
