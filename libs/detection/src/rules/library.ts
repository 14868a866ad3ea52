import { messageOf, type NamedList, type RuleDefinition } from '@guardianx/contracts';
import type { Selector } from '../matcher/selector';
import { selectorOfSigma } from '../sigma/compile';
import type { Referent } from '../sigma/correlation-plan';
import {
  filterApplies,
  listsNeededBy,
  type SigmaDocument,
  type SigmaFilter,
  type SigmaRule,
} from '../sigma/document';
import { linkRules, type LinkedRule, type Linking } from './link-rules';
import { sigmaDocumentOf, linksOf } from './links';

export type IdentifiedRule = RuleDefinition & { id: string };

interface Entry extends LinkedRule {
  document: SigmaDocument | undefined;
}

/** A selector is compiled again only when its filters or its lists have changed. */
const compiled = new WeakMap<SigmaRule, { from: unknown[]; selector: Selector }>();

/** The rules of a set, as they see one another. */
export class Library {
  readonly linking: Linking<Entry>;
  private readonly lists: Map<string, string[]>;
  private readonly filters: SigmaFilter[];

  constructor(definitions: IdentifiedRule[], lists: NamedList[]) {
    this.lists = new Map(lists.map(({ name, values }) => [name, values]));
    const unreadable: [id: string, reason: string][] = [];
    const entries = definitions.flatMap((definition): Entry | [] => {
      const { id, isActive, silent } = definition;
      try {
        return {
          id,
          isActive,
          silent,
          links: linksOf(definition),
          document: sigmaDocumentOf(definition),
        };
      } catch (error) {
        unreadable.push([id, messageOf(error)]);
        return [];
      }
    });
    this.linking = linkRules(entries, new Set(this.lists.keys()));
    const { problems } = this.linking;
    for (const [id, reason] of unreadable) problems.set(id, reason);
    this.filters = entries.flatMap(({ id, isActive, document }) =>
      isActive && document?.kind === 'sigma-filter' && !problems.has(id) ? document : [],
    );
  }

  selectorOf(id: string, rule: SigmaRule): Selector {
    const { lists } = this;
    const filters = this.filters.filter((filter) => filterApplies(filter, rule, id));
    const listNames = [rule, ...filters].flatMap(listsNeededBy);
    const from = [...filters, JSON.stringify(listNames.map((name) => lists.get(name)))];
    const known = compiled.get(rule);
    if (known?.from.every((part, index) => part === from[index])) return known.selector;
    const selector = selectorOfSigma(rule, { filters, lists });
    compiled.set(rule, { from, selector });
    return selector;
  }

  find(reference: string): Referent {
    const [{ id, document } = { id: reference }] = this.linking.find(reference);
    if (document?.kind === 'sigma')
      return { id, name: document.name, selector: this.selectorOf(id, document) };
    if (document?.kind === 'sigma-correlation')
      return { id, name: document.name, correlation: document.correlation };
    throw new Error(`It needs the Sigma rule ${reference}, which is not there`);
  }
}
