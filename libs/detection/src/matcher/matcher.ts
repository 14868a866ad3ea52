import type { SecurityEvent } from '@guardianx/contracts';
import { fits, kindOf, type Kind, type Scope } from '../sigma/log-sources/kinds';
import type { Expression } from './expression';
import { IndexShelf, type OwnedIndex } from './index-shelf';
import type { Selector } from './selector';

export interface Usage {
  events: number;
  /** For each selector: its tests, and its share of its index, over all those events. */
  nanoseconds: Float64Array;
  /** For each selector: 1 where events of its kind came. */
  fed: Uint8Array;
}

/** Selectors that meet the same events. */
interface Group {
  members: number[];
  indexes: OwnedIndex[];
  isScoped: boolean;
  isFed: boolean;
  /** What the indexes took on the timed events. */
  milliseconds: number;
}

/** A prime, so that it falls in step with no sender's rhythm. */
const eventsPerSample = 251;
const none: readonly number[] = Object.freeze([]);
/** In the place of a kind, for the selectors with no log source. */
const everyKind = {};

function addCandidates({ indexes }: Group, event: SecurityEvent, candidates: number[]): void {
  for (const { index, owners } of indexes) index.addCandidates(event, owners, candidates);
}

function hasFieldsOf(expression: Expression, event: SecurityEvent): boolean {
  switch (expression.kind) {
    case 'term':
      return expression.field.read(event) !== undefined;
    case 'NOT':
      return true;
    case 'AND':
      return expression.parts.every((part) => hasFieldsOf(part, event));
    case 'OR':
      return expression.parts.some((part) => hasFieldsOf(part, event));
  }
}

/**
 * Many selectors as one. An event meets only those of its log source, and of these only the ones
 * whose texts it contains, so its cost hardly depends on how many there are.
 */
export class Matcher {
  /** The selectors of each log source. */
  private readonly scopes = new Map<string, { scope: Scope; members: number[] }>();
  /** That of the selectors with no log source, if there are any. */
  private readonly common: Group[];
  /** By the log sources in them. Each is built for the first event that belongs to just those. */
  private readonly groups = new Map<string, Group>();
  private readonly groupsByKind = new WeakMap<Kind, Group[]>();
  private events = 0;
  private milliseconds: Float64Array;
  private fed: Uint8Array;

  constructor(
    private readonly selectors: Selector[],
    private readonly shelf = new IndexShelf(),
  ) {
    const unscoped: number[] = [];
    selectors.forEach(({ scope }, index) => {
      if (scope && !this.scopes.has(scope.key)) this.scopes.set(scope.key, { scope, members: [] });
      (this.scopes.get(scope?.key ?? '')?.members ?? unscoped).push(index);
    });
    this.common = unscoped.length > 0 ? [this.groupOf(unscoped, everyKind)] : [];
    this.milliseconds = new Float64Array(selectors.length);
    this.fed = new Uint8Array(selectors.length);
  }

  /** The indexes of the selectors that match, ascending. */
  match(event: SecurityEvent): readonly number[] {
    const groups = this.scopes.size > 0 ? this.groupsFor(event) : this.common;
    const candidates = this.candidatesIn(groups, event);
    const matches = candidates.length === 0 ? none : this.confirm(candidates, event);
    if (this.events++ % eventsPerSample === 0) this.sample(groups, event);
    return matches;
  }

  /** Since the last call. Cost is timed on a sample of the events, and scaled up to all. */
  takeUsage(): Usage {
    const { events, milliseconds, fed } = this;
    for (const group of [...this.common, ...this.groups.values()]) {
      const share = group.milliseconds / group.members.length;
      for (const member of group.members) {
        milliseconds[member] = (milliseconds[member] ?? 0) + share;
        if (group.isScoped && group.isFed) fed[member] = 1;
      }
      group.isFed = false;
      group.milliseconds = 0;
    }
    this.events = 0;
    this.milliseconds = new Float64Array(fed.length);
    this.fed = new Uint8Array(fed.length);
    const scale = events && (1e6 * events) / Math.ceil(events / eventsPerSample);
    return { events, nanoseconds: milliseconds.map((time) => time * scale), fed };
  }

  private groupOf(members: number[], kind: object): Group {
    const indexes = this.shelf.indexesFor(
      kind,
      members.map((it) => [it, this.selectorAt(it).expression]),
    );
    return { members, indexes, isScoped: kind !== everyKind, isFed: false, milliseconds: 0 };
  }

  private groupsFor(event: SecurityEvent): Group[] {
    const kind = kindOf(event);
    const known = this.groupsByKind.get(kind);
    if (known) return known;

    const fitting = [...this.scopes.values()].filter(({ scope }) => fits(kind, scope));
    const key = JSON.stringify(fitting.map(({ scope }) => scope.key));
    const group =
      this.groups.get(key) ??
      this.groupOf(
        fitting.flatMap((it) => it.members),
        kind,
      );
    this.groups.set(key, group);
    this.shelf.keep(kind, group.indexes);
    const groups = [...this.common, group];
    this.groupsByKind.set(kind, groups);
    return groups;
  }

  private candidatesIn(groups: Group[], event: SecurityEvent): number[] {
    const candidates: number[] = [];
    for (const group of groups) {
      group.isFed = true;
      addCandidates(group, event, candidates);
    }
    return candidates;
  }

  private confirm(candidates: number[], event: SecurityEvent): number[] {
    if (candidates.length > 1) candidates.sort((a, b) => a - b);
    const matches: number[] = [];
    let previous = -1;
    for (const index of candidates) {
      if (index !== previous && this.selectorAt(index).detects(event)) {
        matches.push(index);
        this.fed[index] = 1;
      }
      previous = index;
    }
    return matches;
  }

  /** Does the work again, timed. By now all is compiled, which no rule should be charged for. */
  private sample(groups: Group[], event: SecurityEvent): void {
    for (const group of groups) {
      const candidates: number[] = [];
      const start = performance.now();
      addCandidates(group, event, candidates);
      group.milliseconds += performance.now() - start;
      for (const index of new Set(candidates)) {
        const before = performance.now();
        this.selectorAt(index).detects(event);
        this.milliseconds[index] = (this.milliseconds[index] ?? 0) + performance.now() - before;
      }
      for (const index of group.isScoped ? none : group.members) {
        this.fed[index] ||= Number(hasFieldsOf(this.selectorAt(index).expression, event));
      }
    }
  }

  private selectorAt(index: number): Selector {
    return this.selectors[index] as Selector;
  }
}
