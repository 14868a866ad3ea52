import { portionsOf, type Query, type Reply, type routes } from '@guardianx/contracts';
import type { Caller } from '@guardianx/platform';
import { Injectable, NotFoundException } from '@nestjs/common';
import { RuleCatalog } from '../rules/rule-catalog';
import { haveSameContent, withSwitches, type RuleDraft } from '../rules/rule-content';
import { RuleStore, type RuleChange, type RuleWrite } from '../rules/rule-store';
import { RuleReader } from './rule-reader';

type ImportQuery = Query<typeof routes.importRules>;

/** Of one transaction. It holds up other changes to rules, and the event loop while it is encoded. */
const portionBytes = 1024 * 1024;
const sizeOf = ({ definition }: RuleDraft) => JSON.stringify(definition).length;

/** A mode can only hold a rule back: one that its file switches off stays off. */
const inMode = (draft: RuleDraft, mode: ImportQuery['mode']) =>
  withSwitches(draft, {
    isActive: draft.definition.isActive && mode !== 'inactive',
    silent: mode === 'silent' || draft.definition.silent,
  });

/** Rules in and out, in bulk. */
@Injectable()
export class ImportsService {
  constructor(
    private readonly store: RuleStore,
    private readonly catalog: RuleCatalog,
    private readonly reader: RuleReader,
  ) {}

  async import(
    caller: Caller,
    bytes: Buffer,
    query: ImportQuery,
  ): Promise<Reply<typeof routes.importRules>> {
    const { fileName = 'rules.yml' } = query;
    const { drafts, refused, skipped } = await this.reader.run('readUpload', { bytes, fileName });
    const known = new Set((await this.catalog.current()).entries.map(({ id }) => id));
    await this.store.assertRoomFor(drafts.filter(({ id }) => !known.has(id)).length);

    // Filters and correlations go first, or the rules that they hold back would alert meanwhile.
    const isPlain = ({ links }: RuleDraft) => Number(['native', 'sigma'].includes(links.kind));
    const ordered = drafts.toSorted((a, b) => isPlain(a) - isPlain(b));
    let [created, updated] = [0, 0];
    for (const portion of portionsOf(ordered, sizeOf, portionBytes)) {
      for (const { old } of await this.save(caller, portion, query)) {
        if (old) updated++;
        else created++;
      }
    }

    const { problems } = await this.catalog.current();
    const blocked = drafts.flatMap(({ id, file, line, definition }) => {
      const reason = problems.get(id);
      return reason ? { file, line, rule: definition.name, reason } : [];
    });
    const [unchanged, ids] = [drafts.length - created - updated, drafts.map(({ id }) => id)];
    return { created, updated, unchanged, ids, refused, blocked, skipped };
  }

  async export({ id: given, format }: Query<typeof routes.exportRules>): Promise<Buffer> {
    const ids = given ?? (await this.catalog.current()).entries.map(({ id }) => id);
    const rules = [];
    for (const portion of portionsOf(new Set(ids), () => 1, 500)) {
      const records = await this.store.findAll(portion);
      for (const id of portion) {
        const record = records.get(id);
        if (record) rules.push({ id, ...record.definition });
        else if (given) throw new NotFoundException(`There is no rule with the id ${id}`);
      }
    }
    return Buffer.from(await this.reader.run('writeExport', { rules, format }));
  }

  private async save(caller: Caller, drafts: RuleDraft[], query: ImportQuery) {
    // With nothing to write there is no change, and no matcher loads the rules again.
    if ((await this.writesOf(drafts, query)).length === 0) return [];
    return this.store.change(async (change) => {
      const writes = await this.writesOf(drafts, query, change);
      await this.store.save(change, writes, caller.name);
      return writes;
    });
  }

  private async writesOf(
    drafts: RuleDraft[],
    { mode, existing }: ImportQuery,
    change?: RuleChange,
  ): Promise<RuleWrite[]> {
    const ids = drafts.map(({ id }) => id);
    const records = await this.store.findAll(ids, change);
    return drafts.flatMap((draft): RuleWrite[] => {
      const old = records.get(draft.id);
      if (!old) return [{ ...inMode(draft, mode), old }];
      if (existing === 'keep' || haveSameContent(old.definition, draft.definition)) return [];
      return [{ ...withSwitches(draft, old.definition), old }];
    });
  }
}
