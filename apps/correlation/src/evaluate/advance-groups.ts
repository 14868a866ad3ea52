import {
  advanceGroup,
  emptyGroup,
  expireGroup,
  expiryClock,
  forgetAlerts,
  type GroupState,
  type Moment,
} from '@guardianx/detection';
import type { Triage } from './alert-writer';
import type { Arrivals } from './gather-arrivals';
import type { GroupTable } from './group-table';

export interface AdvancedGroup extends Arrivals {
  state: GroupState;
}

/**
 * Adds each group's hits to its state. Only alerts that the hits would change are looked up; a
 * group in which one of them has been closed is worked out again as if that alert had never been.
 */
export async function advanceGroups(
  table: GroupTable,
  arrivals: Arrivals[],
  before: Moment,
  now: Moment,
  stillOpen: (alertIds: string[]) => Promise<Map<string, Triage>>,
): Promise<{ groups: AdvancedGroup[]; triage: Map<string, Triage> }> {
  const triage = new Map<string, Triage>();
  const closed = new Set<string>();
  const advance = (group: Arrivals): AdvancedGroup => {
    const { rule, identity, hits, firstReceipt } = group;
    const remembered = expireGroup(
      table.get(identity)?.state ?? emptyGroup,
      rule.logic,
      expiryClock(rule.logic, firstReceipt, before),
    );
    return {
      ...group,
      state: advanceGroup(
        forgetAlerts(remembered, ({ id }) => closed.has(id)),
        hits,
        rule.logic,
        now,
      ),
    };
  };

  let groups = arrivals.map(advance);
  for (;;) {
    const unchecked = groups.flatMap(({ state }) =>
      state.alerts.filter(({ id, stage }) => stage === 'changed' && !triage.has(id)),
    );
    if (unchecked.length === 0) return { groups, triage };
    const open = await stillOpen(unchecked.map(({ id }) => id));
    for (const { id } of unchecked) {
      const found = open.get(id);
      if (found) triage.set(id, found);
      else closed.add(id);
    }
    groups = groups.map((group) =>
      group.state.alerts.some(({ id }) => closed.has(id)) ? advance(group) : group,
    );
  }
}
