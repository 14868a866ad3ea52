import type { MatchBatch } from '@guardianx/contracts';
import { capGroup, lifetimeMs, settleGroup } from '@guardianx/detection';
import { Checkpoints, Outbox, type Delivery } from '@guardianx/messaging';
import { Metrics, withoutRemovedDemo } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { Db, type ClientSession } from 'mongodb';
import { RuleActivity } from '../rules/rule-activity';
import { RuleBook, type LiveRules } from '../rules/rule-book';
import { advanceGroups, type AdvancedGroup } from './advance-groups';
import { AlertWriter, type Triage } from './alert-writer';
import { EvidenceShelf, FreshEvidence } from './evidence-shelf';
import { dueGroups, gatherArrivals, type Arrivals } from './gather-arrivals';
import type { Group, GroupTable } from './group-table';
import type { Horizon } from './horizon';
import { HorizonStore } from './horizon-store';
import { StateJournal } from './state-journal';

interface Commit {
  session: ClientSession;
  partition: number;
  fresh: FreshEvidence;
}

interface PartitionState {
  table: GroupTable;
  horizon: Horizon;
}

/** Each may make an alert, and a transaction must stay short even when all do. */
export const groupsPerCommit = 10_000;

/** How much was dropped at a cap, and from which rule. */
type Drop = [ruleId: string, count: number];

/** The second stage. One transaction writes a partition's state, alerts, announcements and marks. */
@Injectable()
export class Evaluator {
  private readonly checkpoints: Checkpoints<PartitionState>;

  constructor(
    private readonly db: Db,
    private readonly ruleBook: RuleBook,
    private readonly journal: StateJournal,
    private readonly horizons: HorizonStore,
    private readonly shelf: EvidenceShelf,
    private readonly alerts: AlertWriter,
    private readonly activity: RuleActivity,
    private readonly outbox: Outbox,
    private readonly metrics: Metrics,
  ) {
    this.checkpoints = new Checkpoints(db, 'evaluate', async (partition) => ({
      table: await journal.load(partition),
      horizon: await horizons.load(partition),
    }));
  }

  async evaluate(delivery: Delivery<MatchBatch>): Promise<void> {
    const { partition } = delivery;
    const { rules } = await this.ruleBook.current();
    let drops: Drop[] = [];

    await this.checkpoints.apply(delivery, async (unseen, state, session) => {
      const { table } = state;
      const commit = { session, partition, fresh: new FreshEvidence() };
      const { batches, demoRun } = await withoutRemovedDemo(this.db, session, unseen);
      const { arrivals, outdated } = gatherArrivals(batches, rules, demoRun, commit.fresh);
      const horizon = state.horizon.after(unseen);
      const due = unseen.some(({ matchedUpTo }) => matchedUpTo !== undefined)
        ? await this.stillWanted(session, dueGroups(table, rules, horizon, arrivals))
        : [];
      const { groups, triage } = await advanceGroups(
        table,
        [...arrivals, ...due],
        state.horizon,
        horizon,
        (ids) => this.alerts.stillOpen(session, ids),
      );
      await this.saveAlerts(commit, groups, triage);

      const { kept, capped } = settle(groups);
      await this.shelveEvidence(commit, kept, groups);
      const step = table.plan(kept);
      await this.journal.write(session, partition, step);
      if (horizon !== state.horizon) await this.horizons.save(session, partition, horizon);

      return () => {
        table.apply(step);
        // Receipt is the clock here, so that a backlog still meets the state that it belongs with.
        const now = unseen.reduce(
          (earliest, { origin }) => Math.min(earliest, origin.receivedAt),
          Infinity,
        );
        drops = [...capped, ...table.prune(rules, now, state.horizon)];
        state.horizon = horizon;
        this.observeNewAlerts(groups);
        this.metrics.countDrop('evaluate', 'rule-changed', outdated);
        for (const { events } of batches) this.metrics.countEvents('evaluate', events.length);
      };
    });

    void this.outbox.flush();
    await this.reportDrops(partition, rules, drops);
  }

  /** A rule that waits alerts with no new hit, and its wait is no slowness of ours. */
  private observeNewAlerts(groups: AdvancedGroup[]): void {
    for (const { hits, state, lastReceipt } of groups) {
      if (hits.length > 0 && state.alerts.some(({ stage }) => stage === 'new'))
        this.metrics.observeLatency('alert', lastReceipt);
    }
  }

  /** Leaves out the groups of a demo that has been removed. Those past the limit come at the next tick. */
  private async stillWanted(session: ClientSession, due: Arrivals[]): Promise<Arrivals[]> {
    const { batches } = await withoutRemovedDemo(
      this.db,
      session,
      due.map((group) => ({
        group,
        demo: group.identity.demoRun !== null,
        origin: { partition: 0, offset: 0, receivedAt: group.lastReceipt },
      })),
    );
    return batches.slice(0, groupsPerCommit).map(({ group }) => group);
  }

  private async saveAlerts(
    { session, partition, fresh }: Commit,
    groups: AdvancedGroup[],
    triage: Map<string, Triage>,
  ): Promise<void> {
    const changes = groups.flatMap(({ rule, identity, state }) =>
      state.alerts
        .filter(({ stage }) => stage !== 'saved')
        .map((alert) => ({ rule, identity, alert, triage: triage.get(alert.id) })),
    );
    const eventFor = await this.shelf.redeem(
      fresh,
      changes.flatMap(({ alert }) => alert.evidence),
    );
    await this.alerts.write(
      session,
      partition,
      changes.map((change) => ({
        ...change,
        evidence: change.alert.evidence.flatMap((ticket) => eventFor(ticket) ?? []),
      })),
    );
  }

  private shelveEvidence(
    { session, fresh }: Commit,
    kept: Group[],
    groups: AdvancedGroup[],
  ): Promise<void> {
    const tickets = new Set<string>();
    for (const { state } of kept) {
      for (const { evidence } of state.hits)
        if (evidence && fresh.gave(evidence)) tickets.add(evidence);
    }
    const longest = groups.reduce(
      (longest, { rule }) => Math.max(longest, lifetimeMs(rule.logic)),
      0,
    );
    return this.shelf.keep(session, fresh, tickets, longest);
  }

  private async reportDrops(partition: number, rules: LiveRules, drops: Drop[]): Promise<void> {
    for (const [ruleId, count] of drops)
      this.metrics.reportDrop('evaluate', 'state-cap', count, `the rule ${ruleId} is at its cap`);
    for (const ruleId of new Set(drops.map(([ruleId]) => ruleId))) {
      const rule = rules.get(ruleId);
      // Until what was dropped would have expired anyway.
      if (rule)
        await this.activity.markDegraded(
          partition,
          ruleId,
          new Date(Date.now() + lifetimeMs(rule.logic)),
        );
    }
  }
}

/** The groups as they are remembered once their alerts are saved. */
function settle(groups: AdvancedGroup[]): { kept: Group[]; capped: Drop[] } {
  const capped: Drop[] = [];
  const kept = groups.map(({ rule, identity, lastReceipt, state: advanced }) => {
    const { state, dropped } = capGroup(settleGroup(advanced), rule.logic);
    if (dropped > 0) capped.push([rule.id, dropped]);
    return { identity, receivedAt: lastReceipt, state };
  });
  return { kept, capped };
}
