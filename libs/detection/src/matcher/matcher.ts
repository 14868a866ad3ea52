import type { SecurityEvent } from '@guardianx/contracts';
import { fits, kindOf, type Scope } from '../sigma/log-sources/kinds';
import type { Expression } from './expression';
import { LiteralIndex } from './literal-index';
import type { Selector } from './selector';

export interface Usage {
  events: number;
  /** For each selector: its tests, and its share of its index, over all those events. */
  nanoseconds: Float64Array;
  /** For each selector: 1 where events of its kind came. */
  fed: Uint8Array;
}

/** The selectors of one log source. */
interface Group {
  scope: Scope | undefined;
  members: number[];
  /** Built for the first event of its kind. */
  index?: LiteralIndex;
  isFed: boolean;
  /** What the index took on the timed events. */
  milliseconds: number;
}

/** A prime, so that it falls in step with no sender's rhythm. */
const eventsPerSample = 251;
/** Senders have a say in an event's kind. */
const mostKinds = 2000;
const none: readonly number[] = Object.freeze([]);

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
  private readonly groups: Group[];
  private readonly hasScopes: boolean;
  private readonly groupsByKind = new Map<string, Group[]>();
  private events = 0;
  private milliseconds: Float64Array;
  private fed: Uint8Array;

  constructor(private readonly selectors: Selector[]) {
    const groups = new Map<string | undefined, Group>();
    selectors.forEach(({ scope }, index) => {
      const group = groups.get(scope?.key) ?? { scope, members: [], isFed: false, milliseconds: 0 };
      groups.set(scope?.key, group);
      group.members.push(index);
    });
    this.groups = [...groups.values()];
    this.hasScopes = this.groups.some(({ scope }) => scope);
    this.milliseconds = new Float64Array(selectors.length);
    this.fed = new Uint8Array(selectors.length);
  }

  /** The indexes of the selectors that match, ascending. */
  match(event: SecurityEvent): readonly number[] {
    const groups = this.hasScopes ? this.groupsFor(event) : this.groups;
    const candidates = this.candidatesIn(groups, event);
    const matches = candidates.length === 0 ? none : this.confirm(candidates, event);
    if (this.events++ % eventsPerSample === 0) this.sample(groups, event);
    return matches;
  }

  /** Since the last call. Cost is timed on a sample of the events, and scaled up to all. */
  takeUsage(): Usage {
    const { events, milliseconds, fed } = this;
    for (const group of this.groups) {
      const share = group.milliseconds / group.members.length;
      for (const member of group.members) {
        milliseconds[member] = (milliseconds[member] ?? 0) + share;
        if (group.scope && group.isFed) fed[member] = 1;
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

  private groupsFor(event: SecurityEvent): Group[] {
    const kind = kindOf(event);
    let groups = this.groupsByKind.get(kind.key);
    if (!groups) {
      if (this.groupsByKind.size >= mostKinds) this.groupsByKind.clear();
      groups = this.groups.filter(({ scope }) => !scope || fits(kind, scope));
      this.groupsByKind.set(kind.key, groups);
    }
    return groups;
  }

  private candidatesIn(groups: Group[], event: SecurityEvent): number[] {
    const candidates: number[] = [];
    for (const group of groups) {
      group.isFed = true;
      group.index ??= new LiteralIndex(
        group.members.map((member) => [member, this.selectorAt(member).expression]),
      );
      group.index.addCandidates(event, candidates);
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
      group.index?.addCandidates(event, candidates);
      group.milliseconds += performance.now() - start;
      for (const index of new Set(candidates)) {
        const before = performance.now();
        this.selectorAt(index).detects(event);
        this.milliseconds[index] = (this.milliseconds[index] ?? 0) + performance.now() - before;
      }
      for (const index of group.scope ? none : group.members) {
        this.fed[index] ||= Number(hasFieldsOf(this.selectorAt(index).expression, event));
      }
    }
  }

  private selectorAt(index: number): Selector {
    return this.selectors[index] as Selector;
  }
}
