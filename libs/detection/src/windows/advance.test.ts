import fc from 'fast-check';
import { occurrenceOf } from '../rules/compiled-rule';
import { advanceGroup } from './advance';
import { emptyGroup } from './state';
import { capGroup, expireGroup, forgetAlerts, settleGroup } from './upkeep';

const hit = (time, more = {}) => ({
  time,
  receivedAt: 0,
  count: 1,
  steps: 1,
  source: 's',
  evidence: `${time}`,
  ...more,
});
const threeIn60 = { kind: 'count', steps: 1, threshold: 3, windowMs: 60, quietMs: 60 };
const spans = (state) =>
  state.alerts.map(({ first, triggered, last, count }) => [first, triggered, last, count]);

/** Delivers each list as one commit of the live pipeline. */
const live = (logic, ...commits) =>
  commits.reduce(
    (state, times) =>
      settleGroup(
        advanceGroup(
          state,
          times.map((time) => hit(time)),
          logic,
        ),
      ),
    emptyGroup,
  );

describe('an alert', () => {
  it('takes a window whose ends are exactly the window apart, and no more', () => {
    expect(spans(live(threeIn60, [0, 30, 60]))).toEqual([[0, 60, 60, 3]]);
    expect(spans(live(threeIn60, [0, 30, 61]))).toEqual([]);
  });

  it('starts with the first window that satisfies the rule', () => {
    expect(spans(live(threeIn60, [0, 50, 100, 110, 120]))).toEqual([[50, 110, 120, 4]]);
  });

  it('grows until a gap longer than the quiet period', () => {
    expect(spans(live(threeIn60, [0, 1, 2], [62], [123], [124, 125]))).toEqual([
      [0, 2, 62, 4],
      [123, 125, 125, 3],
    ]);
  });

  it('takes a late hit between two alerts into the earlier one', () => {
    expect(spans(live(threeIn60, [0, 1, 2], [100, 101, 102], [50]))).toEqual([
      [0, 2, 50, 4],
      [100, 102, 102, 3],
    ]);
  });

  it('keeps its identity when late hits move its start', () => {
    const before = live(threeIn60, [100, 101, 102]);
    const after = advanceGroup(before, [hit(60)], threeIn60);
    expect(spans(after)).toEqual([[60, 101, 102, 4]]);
    expect(after.alerts[0]).toMatchObject({ id: before.alerts[0].id, stage: 'changed' });
  });

  it('needs a whole new threshold once it is closed', () => {
    const closed = forgetAlerts(live(threeIn60, [0, 1, 2]), () => true);
    expect(spans(advanceGroup(closed, [hit(3), hit(4)], threeIn60))).toEqual([]);
    expect(spans(advanceGroup(closed, [hit(3), hit(4), hit(5)], threeIn60))).toEqual([
      [3, 5, 5, 3],
    ]);
  });

  it('keeps the event that triggered it, however high the threshold', () => {
    const hits = Array.from({ length: 60 }, (_, time) => hit(time));
    const [{ evidence }] = advanceGroup(emptyGroup, hits, { ...threeIn60, threshold: 50 }).alerts;
    expect(evidence.slice(19)).toEqual(['19', '49']);
  });

  it('keeps capped evidence that still shows the last step', () => {
    const logic = { kind: 'sequence', steps: 2, threshold: 1, windowMs: 600, quietMs: 600 };
    const failures = Array.from({ length: 100 }, (_, time) => hit(time));
    const [alert] = advanceGroup(emptyGroup, [...failures, hit(100, { steps: 2 })], logic).alerts;
    expect(alert.count).toBe(101);
    expect(alert.evidence).toHaveLength(21);
    expect(alert.evidence.at(-1)).toBe('100');
  });
});

describe('upkeep', () => {
  it('expires by receipt, two hours after the window', () => {
    const state = live(threeIn60, [0, 1]);
    expect(expireGroup(state, threeIn60, 7_200_060).hits).toHaveLength(2);
    expect(expireGroup(state, threeIn60, 7_200_061).hits).toHaveLength(0);
  });

  it('does not let a flood of one step push out another', () => {
    const logic = { kind: 'all', steps: 3, threshold: 1, windowMs: 9000, quietMs: 9000 };
    const flood = Array.from({ length: 5000 }, (_, time) => hit(time + 1, { steps: 2 }));
    const { state, dropped } = capGroup(advanceGroup(emptyGroup, [hit(0), ...flood], logic), logic);
    expect([state.hits.length, dropped]).toEqual([2000, 3001]);
    expect(advanceGroup(state, [hit(6000, { steps: 4 })], logic).alerts).toHaveLength(1);
  });
});

describe('against a plain reading of the rules', () => {
  function satisfies(hits, logic, start) {
    if (logic.kind === 'count')
      return hits.reduce((sum, { count }) => sum + count, 0) >= logic.threshold;
    if (logic.kind === 'all')
      return hits.reduce((all, { steps }) => all | steps, 0) === 2 ** logic.steps - 1;
    const fills = (step, previous, used) =>
      step === logic.steps ||
      hits.some((next) => {
        if (!(next.steps & (1 << step))) return false;
        if (next === previous) return used < next.count && fills(step + 1, next, used + 1);
        return (
          (previous ? next.time > previous.time : next.time === start) && fills(step + 1, next, 1)
        );
      });
    return fills(0);
  }

  function expected(hits, logic) {
    const sorted = hits.toSorted((a, b) => a.time - b.time);
    const between = (from, to) => sorted.filter(({ time }) => time >= from && time <= to);
    const alerts = [];
    for (const { time, count } of sorted) {
      const current = alerts.at(-1);
      if (current && time <= current[2] + logic.quietMs) {
        current[2] = Math.max(current[2], time);
        current[3] += count;
        continue;
      }
      const end = between(time, time + logic.windowMs).find((last) =>
        satisfies(between(time, last.time), logic, time),
      );
      if (end) alerts.push([time, end.time, end.time, count]);
    }
    return alerts;
  }

  const scenario = fc
    .record({
      kind: fc.constantFrom('count', 'all', 'sequence'),
      size: fc.integer({ min: 2, max: 4 }),
      windowMs: fc.integer({ min: 1, max: 15 }),
    })
    .chain(({ kind, size, windowMs }) => {
      const steps = kind === 'count' ? 1 : size;
      const oneHit = fc
        .tuple(fc.nat(80), fc.integer({ min: 1, max: 2 ** steps - 1 }), fc.constantFrom(1, 1, 1, 2))
        .map(([time, steps, count]) => hit(time, { steps, count }));
      return fc.record({
        logic: fc.constant({ kind, steps, threshold: size, windowMs, quietMs: windowMs }),
        deliveries: fc.array(fc.array(oneHit, { maxLength: 5 }), { maxLength: 10 }),
      });
    });

  it('gives the same alerts in any order and any batches, until they are seen', () => {
    fc.assert(
      fc.property(scenario, ({ logic, deliveries }) => {
        const state = deliveries.reduce(
          (state, hits) => advanceGroup(state, hits, logic),
          emptyGroup,
        );
        expect(spans(state)).toEqual(expected(deliveries.flat(), logic));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  it('alerts for the same groups and counts the same hits when every batch is seen', () => {
    const total = (alerts) => alerts.reduce((sum, alert) => sum + alert[3], 0);
    fc.assert(
      fc.property(scenario, ({ logic, deliveries }) => {
        const state = deliveries.reduce(
          (state, hits) => settleGroup(advanceGroup(state, hits, logic)),
          emptyGroup,
        );
        expect(total(spans(state))).toBe(total(expected(deliveries.flat(), logic)));
      }),
      { seed: 2, numRuns: 3000 },
    );
  });
});

const afterCommits = (...commits) =>
  commits.reduce((state, hits) => settleGroup(advanceGroup(state, hits, threeIn60)), emptyGroup);

describe('backfill', () => {
  const old = (...times) => times.map((time) => hit(time, { backfill: true }));
  const marks = (...commits) => afterCommits(...commits).alerts.map((it) => it.backfill === true);

  it('marks an alert only while every hit has the mark', () => {
    expect(marks(old(0), old(1, 2), old(3))).toEqual([true]);
    expect(marks([hit(0)], old(1, 2))).toEqual([false]);
    expect(marks(old(0, 1, 2), [hit(3)], old(4))).toEqual([false]);
    expect(marks([hit(100), hit(101), hit(102)], old(58, 59, 60))).toEqual([false]);
  });

  it('judges each alert of a group by itself', () => {
    expect(marks(old(0, 1, 2), [hit(500), hit(501), hit(502)])).toEqual([true, false]);
  });
});

describe('an act that two services report', () => {
  const by = (reporter, ...acts) => acts.map((act) => hit(act, { twin: `${reporter}:${act}` }));
  const counts = (state) => state.alerts.map(({ count }) => count);

  it('does not help a rule over its threshold, or raise an alert further', () => {
    expect(counts(afterCommits(by('graph', 1, 2), by('activity', 1, 2)))).toEqual([]);
    expect(counts(afterCommits(by('graph', 1, 2, 3, 4), by('activity', 1, 4, 5)))).toEqual([5]);
  });

  it('raises no second alert once the first is closed', () => {
    const closed = forgetAlerts(afterCommits(by('graph', 1, 2, 3)), () => true);
    expect(advanceGroup(closed, by('activity', 1, 2, 3), threeIn60).alerts).toEqual([]);
  });

  it('fills each step that only one of its reports satisfies', () => {
    const both = { kind: 'all', steps: 2, threshold: 1, windowMs: 60, quietMs: 60 };
    const hits = [hit(1, { twin: 'graph:a' }), hit(1, { twin: 'activity:a', steps: 2 })];
    expect(counts(advanceGroup(emptyGroup, hits, both))).toEqual([2]);
  });

  it('gives each value that only one of its reports has, whichever comes first', () => {
    const logic = { ...threeIn60, kind: 'distinct', threshold: 2 };
    const hits = [
      hit(1, { twin: 'graph:a', values: ['x'] }),
      hit(1, { twin: 'activity:a', values: ['y'] }),
      hit(2, { values: ['x'] }),
    ];
    for (const order of [hits, hits.toReversed()])
      expect(advanceGroup(emptyGroup, order, logic).alerts).toHaveLength(1);
  });

  it('is known only from an integration, and not by the word of a sender', () => {
    const event = { timestamp: '2026-01-01T00:00:00Z', fields: { 'event.twin': 'graph:a' } };
    expect(occurrenceOf({ ...event, metadata: {} }).twin).toBeUndefined();
    expect(occurrenceOf({ ...event, metadata: { integration: 'Larch' } }).twin).toBe('graph:a');
  });

  it('counts as often as the service that reports it most, in any order', () => {
    const reporters = fc.array(fc.constantFrom('graph', 'activity'), { minLength: 6 });
    fc.assert(
      fc.property(reporters, (all) => {
        const graph = all.filter((it) => it === 'graph').length;
        const state = afterCommits(...all.map((reporter) => by(reporter, 1)));
        expect(counts(state)).toEqual([Math.max(graph, all.length - graph)]);
      }),
    );
  });
});
