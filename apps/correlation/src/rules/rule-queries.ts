import {
  pageOf,
  type Query,
  type Reply,
  type routes,
  type Rule,
  type RuleFilter,
} from '@guardianx/contracts';
import { pageWindow } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { AlertCounts } from '../alerts/alert-counts';
import { CatalogueStore } from '../attack/catalogue-store';
import { noActivity, RuleActivity } from './rule-activity';
import { RuleCatalog, type Catalog, type CatalogEntry } from './rule-catalog';
import { ruleNotFound, RuleStore } from './rule-store';
import { RuleUsage } from './rule-usage';
import { editionOf, storedLinksOf } from './rule.schema';

type ListQuery = Query<typeof routes.listRules>;

function select(
  { entries, problems }: Catalog,
  filter: RuleFilter,
  technique?: RegExp,
): CatalogEntry[] {
  const { search, severity, status, kind } = filter;
  const text = search?.toLowerCase();
  const hasStatus = {
    active: ({ isActive }: CatalogEntry) => isActive,
    inactive: ({ isActive }: CatalogEntry) => !isActive,
    silent: ({ silent }: CatalogEntry) => silent,
    blocked: ({ id }: CatalogEntry) => problems.has(id),
  };
  return entries.filter(
    (rule) =>
      (!severity || rule.severity === severity) &&
      (!status || hasStatus[status](rule)) &&
      (!kind || rule.links.kind === kind) &&
      (!technique || rule.techniques.some((id) => technique.test(id))) &&
      (!text || rule.text.includes(text) || rule.id.toLowerCase() === text),
  );
}

/** The sort is stable, so rules with equal values, or with none, stay in the order of their names. */
const highestFirst = (ids: string[], valueOf: (id: string) => number | null | undefined) =>
  ids.toSorted((a, b) => (valueOf(b) ?? -1) - (valueOf(a) ?? -1));

/** Rules as the API shows them, with what running them has shown. */
@Injectable()
export class RuleQueries {
  constructor(
    private readonly store: RuleStore,
    private readonly catalog: RuleCatalog,
    private readonly activity: RuleActivity,
    private readonly usage: RuleUsage,
    private readonly alerts: AlertCounts,
    private readonly attack: CatalogueStore,
  ) {}

  async list(query: ListQuery): Promise<Reply<typeof routes.listRules>> {
    const ids = await this.sorted(await this.idsPassing(query), query.sort);
    const { skip, limit } = pageWindow(query);
    const rules = await this.read(ids.slice(skip, skip + limit));
    return { rules, ...pageOf(query, ids.length) };
  }

  /** By name. */
  async idsPassing(filter: RuleFilter): Promise<string[]> {
    const technique = await this.attack.patternFor(filter.technique);
    return select(await this.catalog.current(), filter, technique).map(({ id }) => id);
  }

  async get(id: string): Promise<Rule> {
    const [rule] = await this.read([id]);
    if (!rule) throw ruleNotFound();
    return rule;
  }

  async summary(): Promise<Reply<typeof routes.getRuleSummary>> {
    const [{ entries }, distribution] = await Promise.all([
      this.catalog.current(),
      this.alerts.distribution(),
    ]);
    const active = entries.filter(({ isActive }) => isActive).length;
    return { rules: { total: entries.length, active }, distribution };
  }

  private async sorted(ids: string[], sort: ListQuery['sort'] = 'name'): Promise<string[]> {
    switch (sort) {
      case 'name':
        return ids;
      case 'triggerCount': {
        const activity = await this.activity.of(ids);
        return highestFirst(ids, (id) => activity.get(id)?.triggerCount ?? 0);
      }
      case 'falsePositiveShare': {
        const judgements = await this.alerts.judgementsOf(ids);
        return highestFirst(ids, (id) => judgements.get(id)?.falsePositiveShare);
      }
      case 'cost': {
        const usage = await this.usage.all();
        return highestFirst(ids, (id) => usage.get(id)?.nanosecondsPerEvent);
      }
    }
  }

  private async read(ids: string[]): Promise<Rule[]> {
    const [records, { problems, feeds }, activity, judgements, usage] = await Promise.all([
      this.store.findAll(ids),
      this.catalog.current(),
      this.activity.of(ids),
      this.alerts.judgementsOf(ids),
      this.usage.all(),
    ]);
    return ids.flatMap((id) => {
      const record = records.get(id);
      if (!record) return [];
      const { definition, createdAt, updatedAt = createdAt } = record;
      return {
        id,
        ...definition,
        kind: storedLinksOf(record).kind,
        version: editionOf(record).version,
        insight: {
          problem: problems.get(id) ?? null,
          feeds: feeds.get(id) ?? [],
          ...(judgements.get(id) ?? { verdicts: 0, falsePositiveShare: null }),
          ...(usage.get(id) ?? { nanosecondsPerEvent: null, lastDataAt: null }),
        },
        createdAt: createdAt.toISOString(),
        updatedAt: updatedAt.toISOString(),
        ...(activity.get(id) ?? noActivity),
      };
    });
  }
}
