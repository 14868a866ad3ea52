import {
  facetFields,
  isAccessEvent,
  isFacetField,
  type EventFilterQuery,
  type SecurityEvent,
} from '@guardianx/contracts';
import { compileQuery, type CompiledQuery, type Plan, type Term } from '@guardianx/detection';
import { isOwnSignIn, type Facet } from '../../blocks/facets';
import { placesOf, isWholeColumn } from '../../blocks/field-places';
import { gramProbe, type GramProbe } from '../../blocks/gram-filter';
import { termProbe } from '../../blocks/term-filter';
import type { StoredFilter } from './block-reader';
import type { TimeRange } from './directory';

export type EventFilter = Omit<EventFilterQuery, 'from' | 'to'> & TimeRange;

/** Whether all of some events match, or none. Undefined where only their rows can tell. */
export type Verdict = boolean | undefined;

/** Those of a block's filters that have been read. */
export interface Filters {
  terms?: StoredFilter;
  grams?: StoredFilter;
}

type Judge = (filters: Filters, facet: Facet | undefined) => Verdict;

function gramProbeOf({ field, equals, pieces }: Term): GramProbe | undefined {
  if (field === 'message' || field === 'rawLog')
    return gramProbe(equals === undefined ? pieces : [equals.toLowerCase()]);
  // The term filter is far surer about a whole value.
  const isServed = equals === undefined && placesOf(field).length > 0 && isWholeColumn(field);
  return isServed ? gramProbe(pieces) : undefined;
}

/** `decisive` is the verdict of one part that settles the whole: true for OR, and false for AND. */
function combine(judges: Judge[], decisive: boolean): Judge {
  return (filters, facet) => {
    let whole: Verdict = !decisive;
    for (const judge of judges) {
      const verdict = judge(filters, facet);
      if (verdict === decisive) return decisive;
      if (verdict === undefined) whole = undefined;
    }
    return whole;
  };
}

/** Says what a filter makes of a block from its filters and facets alone. */
export class Sieve {
  readonly query: CompiledQuery;
  /** The filters that can rule a block out. */
  readonly needs = new Set<keyof Filters>();
  private readonly judgeQuery: Judge;
  private readonly labels: (readonly [(typeof facetFields)[number], string])[];

  constructor(
    readonly filter: EventFilter,
    private readonly hidesAccess = false,
  ) {
    this.query = compileQuery(filter.q ?? '');
    this.judgeQuery = this.judgeOf(this.query.plan);
    this.labels = facetFields.flatMap((field) => {
      const wanted = filter[field]?.toLowerCase();
      return wanted === undefined ? [] : [[field, wanted] as const];
    });
  }

  rulesOut(filters: Filters): boolean {
    return this.judgeQuery(filters, undefined) === false;
  }

  /** About the events of one facet, whatever their times. */
  judge(filters: Filters, facet: Facet): Verdict {
    const { subject, ownSignIns = true } = this.filter;
    if (!ownSignIns && isOwnSignIn(facet)) return false;
    if (this.hidesAccess && isAccessEvent(facet)) return false;
    if (subject !== undefined && !facet.subjects.includes(subject)) return false;
    for (const [field, wanted] of this.labels)
      if (facet[field]?.toLowerCase() !== wanted) return false;
    return this.judgeQuery(filters, facet);
  }

  private judgeOf(plan: Plan): Judge {
    if (plan.kind === 'term') return this.judgeOfTerm(plan);
    if (plan.kind !== 'NOT')
      return combine(
        plan.parts.map((part) => this.judgeOf(part)),
        plan.kind === 'OR',
      );
    const judge = this.judgeOf(plan.part);
    return (filters, facet) => {
      const verdict = judge(filters, facet);
      return verdict === undefined ? undefined : !verdict;
    };
  }

  private judgeOfTerm(term: Term): Judge {
    // A facet has these fields as an event does, and a term reads no other.
    if (isFacetField(term.field))
      return (_filters, facet) => facet && term.matches(facet as unknown as SecurityEvent);

    const mayHaveTerm = termProbe(term.field, term.equals);
    const mayHaveGrams = gramProbeOf(term);
    if (mayHaveTerm) this.needs.add('terms');
    if (mayHaveGrams) this.needs.add('grams');
    return ({ terms, grams }) => {
      if (mayHaveTerm && terms?.bits && !mayHaveTerm(terms.v, terms.bits)) return false;
      if (mayHaveGrams && grams?.bits && !mayHaveGrams(grams.bits)) return false;
      return undefined;
    };
  }
}
