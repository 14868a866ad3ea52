import {
  expiryClock,
  hashText,
  isWaiting,
  lifetimeMs,
  unsettled,
  type GroupState,
  type GroupValues,
} from '@guardianx/detection';
import type { LiveRules } from '../rules/rule-book';
import { editsOf, isRun, type Edits } from './hit-edits';

export interface GroupIdentity {
  /** The other four, as JSON. */
  key: string;
  ruleId: string;
  logicRevision: number;
  /** Demo events never count towards a real alert. Null for real events. */
  demoRun: number | null;
  values: GroupValues;
}

export interface Group {
  identity: GroupIdentity;
  /** The latest receipt among its hits. */
  receivedAt: number;
  state: GroupState;
}

/** One commit's change to the journal: a new segment at its end, and old ones off its start. */
export interface JournalStep {
  segment: number;
  groups: Group[];
  /** For those that are written as changes to their version before. */
  edits: Map<Group, Edits>;
  deleteBefore: number;
}

interface Segment {
  weight: number;
  /** The groups that were last written whole in this segment. */
  current: Set<Group>;
}

/** A hit weighs 1, and takes about 200 bytes of memory. */
const ruleWeightLimit = 1_000_000;
const slackWeight = 20_000;
const segmentLimit = 500;
/** A smaller group is written whole. */
const leastEditedHits = 32;
/** So is each group in one commit of so many, since loading goes through all edits since then. */
const wholeEvery = 32;

const lengthOf = (value: unknown) => (typeof value === 'string' ? value.length : 0);

/** Of the whole group, or of what these edits write of it. */
export function weightOf({ state, identity }: Group, edits?: Edits): number {
  const { alerts, unpaired = [] } = state;
  const hits = edits ? edits.flatMap((edit) => (isRun(edit) ? [] : edit)) : state.hits;
  let valueLength = sum(identity.values, lengthOf);
  for (const { values } of hits) if (values) valueLength += sum(values, lengthOf);
  return 5 + Math.floor(valueLength / 20) + hits.length + unpaired.length + 3 * alerts.length;
}

export type IdentityParts = [
  ruleId: string,
  logicRevision: number,
  demoRun: number | null,
  values: GroupValues,
];

export function identityOf(parts: IdentityParts): GroupIdentity {
  const [ruleId, logicRevision, demoRun, values] = parts;
  return { key: JSON.stringify(parts), ruleId, logicRevision, demoRun, values };
}

/**
 * A partition's groups, in memory, and the bookkeeping of the journal that can rebuild them.
 * A commit appends its changed groups as one segment, which costs far less than a document for
 * each. The oldest segments are deleted once the few groups that live on in them are carried forward.
 * A large group is written as edits, and lives on in the segment that last held it whole.
 */
export class GroupTable {
  /** The groups that time alone may make fire. */
  readonly waiting = new Set<Group>();
  /** For each rule, its groups in order of their last hit's arrival. */
  private readonly rules = new Map<string, { groups: Map<string, Group>; weight: number }>();
  private readonly segments = new Map<number, Segment>();
  private readonly places = new Map<Group, { segment: Segment; weight: number }>();
  private nextSegment = 0;

  get(identity: GroupIdentity): Group | undefined {
    return this.rules.get(identity.ruleId)?.groups.get(identity.key);
  }

  /** Changes nothing: the step is applied once it has been committed. */
  plan(changed: Group[]): JournalStep {
    const successors = new Map(changed.map((group) => [this.get(group.identity), group]));
    const edits = this.editsOf(changed);
    const step = { segment: this.nextSegment, groups: [...changed], edits };
    const liveWeight = sum(this.rules.values(), ({ weight }) => weight);
    let storedWeight = sum(this.segments.values(), ({ weight }) => weight);
    let storedSegments = this.segments.size;
    // Carrying somewhat more than is added is enough to keep up, and keeps a commit small.
    let allowance = slackWeight + 2 * sum(changed, (group) => weightOf(group, edits.get(group)));

    for (const [number, segment] of this.segments) {
      const survivors = [...segment.current].filter((group) => {
        const successor = successors.get(group);
        return !successor || edits.has(successor);
      });
      const isTooLarge =
        storedWeight > 2 * liveWeight + slackWeight || storedSegments > segmentLimit;
      if (survivors.length > 0 && !(isTooLarge && allowance > 0))
        return { ...step, deleteBefore: number };
      for (const group of survivors) {
        const successor = successors.get(group);
        if (successor) edits.delete(successor);
        else step.groups.push(group);
      }
      const carried = sum(survivors, weightOf);
      allowance -= carried;
      storedWeight -= segment.weight - carried;
      storedSegments--;
    }
    return { ...step, deleteBefore: this.nextSegment };
  }

  apply({ segment: number, groups, edits, deleteBefore }: JournalStep): void {
    const segment = this.segments.get(number) ?? { weight: 0, current: new Set<Group>() };
    for (const group of groups) {
      const previous = this.get(group.identity);
      const base = previous && this.places.get(previous)?.segment;
      const weight = weightOf(group);
      if (previous !== group) this.replace(previous, group, weight);
      base?.current.delete(group);
      const home = (edits.has(group) && base) || segment;
      this.places.set(group, { segment: home, weight });
      home.current.add(group);
      segment.weight += edits.has(group) ? weightOf(group, edits.get(group)) : weight;
    }
    this.segments.set(number, segment);
    this.nextSegment = number + 1;
    for (const old of this.segments.keys()) {
      if (old >= deleteBefore) break;
      this.segments.delete(old);
    }
  }

  /** Forgets expired groups, and the idlest ones of a rule at its cap. Counts the latter by rule. */
  prune(rules: LiveRules, now: number, judged = unsettled): Map<string, number> {
    const evicted = new Map<string, number>();
    for (const [ruleId, held] of this.rules) {
      const rule = rules.get(ruleId);
      for (const group of held.groups.values()) {
        const isOver =
          rule?.logicRevision !== group.identity.logicRevision ||
          // It has missed events meanwhile, and would take that for their absence.
          (!rule.isRunning && isWaiting(rule.logic)) ||
          group.receivedAt < expiryClock(rule.logic, now, judged) - lifetimeMs(rule.logic);
        if (!isOver && held.weight <= ruleWeightLimit) break;
        if (!isOver) evicted.set(ruleId, (evicted.get(ruleId) ?? 0) + 1);
        this.remove(group);
      }
      if (held.groups.size === 0) this.rules.delete(ruleId);
    }
    return evicted;
  }

  private editsOf(changed: Group[]): Map<Group, Edits> {
    const all = new Map<Group, Edits>();
    for (const group of changed) {
      const { identity, state } = group;
      const before = this.get(identity)?.state.hits ?? [];
      if (before.length < leastEditedHits) continue;
      // Each has its own turn, so that no commit has to write them all.
      if ((hashText(identity.key) + this.nextSegment) % wholeEvery === 0) continue;
      const edits = editsOf(before, state.hits);
      if (edits.some(isRun)) all.set(group, edits);
    }
    return all;
  }

  private replace(previous: Group | undefined, group: Group, weight: number): void {
    if (previous) this.remove(previous);
    const held = this.rules.get(group.identity.ruleId) ?? {
      groups: new Map<string, Group>(),
      weight: 0,
    };
    held.groups.set(group.identity.key, group);
    held.weight += weight;
    if (group.state.waits) this.waiting.add(group);
    this.rules.set(group.identity.ruleId, held);
  }

  private remove(group: Group): void {
    const held = this.rules.get(group.identity.ruleId);
    const place = this.places.get(group);
    if (held?.groups.delete(group.identity.key)) held.weight -= place?.weight ?? 0;
    place?.segment.current.delete(group);
    this.places.delete(group);
    this.waiting.delete(group);
  }
}

function sum<T>(items: Iterable<T>, valueOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}
