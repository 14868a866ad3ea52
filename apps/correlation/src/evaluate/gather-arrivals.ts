import type { MatchBatch } from '@guardianx/contracts';
import type { Hit } from '@guardianx/detection';
import type { LiveRule, LiveRules } from '../rules/rule-book';
import type { FreshEvidence } from './evidence-shelf';
import { keyOf, type GroupIdentity } from './group-table';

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
    const ticketed = events.map((event) => ({
      ...event,
      evidence: fresh.ticketFor(event.evidence),
    }));
    for (const { ruleId, logicRevision, group: values, hits } of groups) {
      const rule = rules.get(ruleId);
      if (rule?.logicRevision !== logicRevision) {
        outdated += hits.length;
        continue;
      }
      const identity = { ruleId, logicRevision, demoRun: demo ? demoRun : null, values };
      const key = keyOf(identity);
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
        const event = ticketed[row];
        if (!event) throw new RangeError(`A hit names event ${row}, which its batch lacks`);
        const { time, count, source, evidence } = event;
        arrivals.hits.push({ time, receivedAt, count, steps, source, evidence });
      }
    }
  }
  return { arrivals: [...byGroup.values()], outdated };
}
