import {
  cell,
  messageOf,
  type NamedList,
  type RuleException,
  type SecurityEvent,
} from '@guardianx/contracts';
import { IndexShelf } from '../matcher/index-shelf';
import { Matcher } from '../matcher/matcher';
import type { Predicate } from '../predicates/predicate';
import { compileRule } from './compile-rule';
import type { CompiledRule, Contribution, RuleInput } from './compiled-rule';
import { exceptionTest } from './exceptions';
import { Library, type IdentifiedRule } from './library';
import { sigmaDocumentOf } from './links';

export interface Tuning {
  lists?: NamedList[];
  exceptions?: RuleException[];
}

export interface RuleHit extends Contribution {
  rule: CompiledRule;
}

/** What a rule has cost, and whether events of its kind came. */
interface RuleUsage {
  nanoseconds: number;
  isFed: boolean;
}

interface Entry {
  rule: CompiledRule;
  input: RuleInput;
  isExcepted: Predicate | undefined;
}

const noHits: readonly RuleHit[] = [];

/** An event that fills several steps is one hit, unless aliases give it other values for some. */
function merge(hit: RuleHit, { group, steps, values = [] }: Contribution): boolean {
  const own = hit.values ?? [];
  const isSame =
    group.every((value, index) => value === hit.group[index]) &&
    values.every((value, index) => value === null || value === (own[index] ?? value));
  if (!isSame) return false;
  hit.steps |= steps;
  if (values.length > 0) {
    const longer = own.length > values.length ? own : values;
    hit.values = longer.map((_, index) => own[index] ?? values[index] ?? null);
  }
  return true;
}

/**
 * Rules of every kind, compiled into one matcher. One that cannot run is named in `problems`, and
 * disturbs no other.
 */
export class RuleSet {
  /** Inactive ones too. Filters are not among them: they have become part of other rules. */
  readonly rules: CompiledRule[] = [];
  /** Those that can raise alerts. */
  readonly running: CompiledRule[];
  readonly problems: Map<string, string>;
  private readonly entries: Entry[];
  private built: Matcher | undefined;
  private shelf = new IndexShelf();

  /** `isWanted` narrows the active rules to those whose alerts are of interest. */
  constructor(
    definitions: IdentifiedRule[],
    { lists = [], exceptions = [] }: Tuning = {},
    isWanted: (id: string) => boolean = () => true,
  ) {
    const library = new Library(definitions, lists);
    const { problems, feeds } = library.linking;
    this.problems = problems;
    for (const definition of definitions) {
      const { id } = definition;
      if (problems.has(id) || sigmaDocumentOf(definition)?.kind === 'sigma-filter') continue;
      try {
        this.rules.push(compileRule(id, definition, library));
      } catch (error) {
        problems.set(id, messageOf(error));
      }
    }
    this.running = this.rules.filter(
      ({ id, definition }) => definition.isActive && !feeds.has(id) && isWanted(id),
    );

    const excepted = new Set(exceptions.map(({ ruleId }) => ruleId));
    this.entries = this.running.flatMap((rule) => {
      const own = excepted.has(rule.id) && exceptions.filter(({ ruleId }) => ruleId === rule.id);
      return rule.inputs.map((input) => ({
        rule,
        input,
        isExcepted: own ? exceptionTest(own, input) : undefined,
      }));
    });
  }

  /** Takes over the indexes of the set that this one replaces. Call it before the first event. */
  succeed(earlier: RuleSet): void {
    this.shelf = earlier.shelf;
  }

  /** A process that only evaluates never needs it. */
  private get matcher(): Matcher {
    return (this.built ??= new Matcher(
      this.entries.map(({ input }) => input.selector),
      this.shelf,
    ));
  }

  hitsOf(event: SecurityEvent): readonly RuleHit[] {
    const matched = this.matcher.match(event);
    if (matched.length === 0) return noHits;
    const hits: RuleHit[] = [];
    for (const index of matched) {
      const { rule, input, isExcepted } = cell(this.entries, index);
      const contribution = isExcepted?.(event) ? undefined : input.contributionOf(event);
      if (!contribution) continue;
      const isMerged =
        rule.inputs.length > 1 && hits.some((hit) => hit.rule === rule && merge(hit, contribution));
      if (!isMerged) hits.push({ rule, ...contribution });
    }
    return hits;
  }

  /** The ids of the rules for which an event is a hit, with the Sigma rules that it matched for them. */
  idsMatching(event: SecurityEvent): string[] {
    const ids = new Set<string>();
    for (const index of this.matcher.match(event)) {
      const { rule, input, isExcepted } = cell(this.entries, index);
      if (isExcepted?.(event)) continue;
      if (input.ruleId !== undefined) ids.add(input.ruleId);
      if (input.contributionOf(event)) ids.add(rule.id);
    }
    return [...ids];
  }

  /** Since the last call. A rule is fed when any of its inputs is. */
  takeUsage(): { events: number; rules: Map<string, RuleUsage> } {
    const { events, nanoseconds, fed } = this.matcher.takeUsage();
    const rules = new Map<string, RuleUsage>();
    const add = (id: string, spent: number, isFed: boolean) => {
      const known = rules.get(id);
      rules.set(id, {
        nanoseconds: spent + (known?.nanoseconds ?? 0),
        isFed: isFed || known?.isFed === true,
      });
    };
    this.entries.forEach(({ rule, input }, index) => {
      add(rule.id, nanoseconds[index] ?? 0, fed[index] === 1);
      if (input.ruleId !== undefined) add(input.ruleId, 0, fed[index] === 1);
    });
    return { events, rules };
  }
}
