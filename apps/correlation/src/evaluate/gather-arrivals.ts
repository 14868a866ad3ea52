import { cell, type MatchBatch } from '@guardianx/contracts';
import { occurrenceOf, type Hit } from '@guardianx/detection';
import type { LiveRule, LiveRules } from '../rules/rule-book';
import type { FreshEvidence } from './evidence-shelf';
import { identityOf, type GroupIdentity } from './group-table';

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
      for (const [row, steps] of hits) {
        const [{ time, count, source }, evidence] = cell(ticketed, row);
        arrivals.hits.push({ time, receivedAt, count, steps, source, evidence });
      }
    }
  }
  return { arrivals: [...byGroup.values()], outdated };
}
