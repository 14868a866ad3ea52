import { cell, type MatchBatch } from '@guardianx/contracts';
import { isOver, occurrenceOf, type Hit, type Moment } from '@guardianx/detection';
import type { LiveRule, LiveRules } from '../rules/rule-book';
import type { FreshEvidence } from './evidence-shelf';
import { identityOf, type GroupIdentity, type GroupTable } from './group-table';

/** The new hits of one group. */
export interface Arrivals {
  rule: LiveRule;
  identity: GroupIdentity;
  hits: Hit[];
  firstReceipt: number;
  lastReceipt: number;
}

/** Sorts a delivery's hits by group. `outdated` counts those whose rule has changed or gone. */
export function gatherArrivals(
  batches: MatchBatch[],
  rules: LiveRules,
  demoRun: number,
  fresh: FreshEvidence,
): { arrivals: Arrivals[]; outdated: number } {
  const byGroup = new Map<string, Arrivals>();
  let outdated = 0;
  for (const {
    origin: { receivedAt },
    demo,
    events,
    groups,
  } of batches) {
    const ticketed = events.map((event) => [occurrenceOf(event), fresh.ticketFor(event)] as const);
    for (const { ruleId, logicRevision, group: values, hits } of groups) {
      const rule = rules.get(ruleId);
      if (rule?.logicRevision !== logicRevision) {
        outdated += hits.length;
        continue;
      }
      const identity = identityOf([ruleId, logicRevision, demo ? demoRun : null, values]);
      const { key } = identity;
      const arrivals = byGroup.get(key) ?? {
        rule,
        identity,
        hits: [],
        firstReceipt: receivedAt,
        lastReceipt: receivedAt,
      };
      byGroup.set(key, arrivals);
      arrivals.firstReceipt = Math.min(arrivals.firstReceipt, receivedAt);
      arrivals.lastReceipt = Math.max(arrivals.lastReceipt, receivedAt);
      for (const [row, steps, measured] of hits) {
        const [{ time, count, source, backfill, twin }, evidence] = cell(ticketed, row);
        // V8 keeps spread properties in a second object, and there are millions of hits to collect.
        const hit: Hit = { time, receivedAt, count, steps, source, values: measured, evidence };
        if (backfill) hit.backfill = backfill;
        if (twin !== undefined) hit.twin = twin;
        arrivals.hits.push(hit);
      }
    }
  }
  return { arrivals: [...byGroup.values()], outdated };
}

/** The groups that have no new hit, and whose wait is over. */
export function dueGroups(
  table: GroupTable,
  rules: LiveRules,
  moment: Moment,
  arrived: Arrivals[],
): Arrivals[] {
  const taken = new Set(arrived.map(({ identity }) => identity.key));
  return [...table.waiting].flatMap(({ identity, receivedAt, state }) => {
    const rule = rules.get(identity.ruleId);
    const isDue =
      rule?.logicRevision === identity.logicRevision &&
      rule.isRunning &&
      !taken.has(identity.key) &&
      state.waits?.some((wait) => isOver(wait, moment));
    return isDue
      ? { rule, identity, hits: [], firstReceipt: receivedAt, lastReceipt: receivedAt }
      : [];
  });
}
