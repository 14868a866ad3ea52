import type { Rule } from '@guardianx/contracts';
import {
  linkRules,
  tacticsOf,
  techniquesOf,
  type LinkedRule,
  type Linking,
} from '@guardianx/detection';
import { coalesce } from '@guardianx/messaging';
import { Injectable } from '@nestjs/common';
import { TuningStore } from '../tuning/tuning-store';
import { RuleMirror } from './rule-mirror';
import { RuleStore } from './rule-store';
import { storedLinksOf, type RuleRecord } from './rule.schema';

export interface CatalogEntry extends LinkedRule, Pick<Rule, 'name' | 'severity'> {
  techniques: string[];
  tactics: string[];
  /** Its name, description and tags, in lower case. */
  text: string;
}

export interface Catalog extends Linking<CatalogEntry> {
  /** By name. */
  entries: CatalogEntry[];
  listNames: Set<string>;
}

const fields = ['name', 'description', 'severity', 'tags', 'isActive', 'silent'];
const projection = ['links', ...fields.map((field) => `definition.${field}`)];
const collator = new Intl.Collator('en');

function entryOf(record: RuleRecord): CatalogEntry {
  const { description, tags, ...definition } = record.definition;
  return {
    id: record._id,
    ...definition,
    links: storedLinksOf(record),
    techniques: techniquesOf(tags),
    tactics: tacticsOf(tags),
    text: [definition.name, description, ...tags].join('\n').toLowerCase(),
  };
}

/** A little of every rule, in memory: what a list filters by, and what rules mean for one another. */
@Injectable()
export class RuleCatalog {
  private known: { revision: number; catalog: Catalog } | undefined;
  private readonly mirror: RuleMirror<CatalogEntry>;

  constructor(
    private readonly store: RuleStore,
    private readonly tuning: TuningStore,
  ) {
    this.mirror = new RuleMirror(store, entryOf, projection);
  }

  /** Includes every change that was answered before the call, by any replica. */
  readonly current = coalesce(async (): Promise<Catalog> => {
    const revision = await this.store.revision();
    if (this.known?.revision !== revision) this.known = { revision, catalog: await this.read() };
    return this.known.catalog;
  });

  private async read(): Promise<Catalog> {
    const [entries, names] = await Promise.all([
      this.mirror.read(),
      this.tuning.lists.distinct('_id'),
    ]);
    entries.sort((a, b) => collator.compare(a.name, b.name));
    const listNames = new Set(names);
    return { entries, listNames, ...linkRules(entries, listNames) };
  }
}
