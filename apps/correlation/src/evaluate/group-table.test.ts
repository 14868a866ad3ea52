import fc from 'fast-check';
import { GroupTable, identityOf } from './group-table';
import { replay, toStored } from './stored-group';

const logic = { windowMs: 1000, quietMs: 1000 };
const rules = new Map([['rule', { logicRevision: 1, logic }]]);
const identity = (name) => identityOf(['rule', 1, null, [`${name}`]]);
const group = (name, hits, receivedAt = 0) => ({
  identity: identity(name),
  receivedAt,
  state: { hits: Array(hits).fill({ time: 0 }), alerts: [] },
});

const storedOf = ({ groups, edits }) =>
  JSON.parse(JSON.stringify(groups.map((it) => toStored(it, edits.get(it)))));

/** A table, with a list in the place of the journal's collection. */
function journalled() {
  const table = new GroupTable();
  let journal = [];
  return {
    table,
    commit(groups) {
      const step = table.plan(groups);
      journal = [...journal.filter(({ segment }) => segment >= step.deleteBefore), step];
      table.apply(step);
    },
    reload() {
      const loaded = new GroupTable();
      for (const step of journal) loaded.apply({ ...step, deleteBefore: 0 });
      return loaded;
    },
    /** By way of what is stored. */
    replayed() {
      const loaded = new GroupTable();
      for (const step of journal) replay(loaded, step.segment, storedOf(step));
      return loaded;
    },
    lastStored: () => storedOf(journal.at(-1)),
    size: () => ({
      segments: journal.length,
      hits: journal
        .flatMap(({ groups }) => groups)
        .reduce((sum, { state }) => sum + state.hits.length, 0),
    }),
  };
}

it('is rebuilt from its journal with the latest version of every group', () => {
  const commit = fc.uniqueArray(fc.tuple(fc.nat(12), fc.nat(9000)), {
    selector: ([name]) => name,
    maxLength: 4,
  });
  fc.assert(
    fc.property(fc.array(commit, { maxLength: 60, size: 'max' }), (commits) => {
      const subject = journalled();
      const latest = new Map();
      for (const changes of commits) {
        const groups = changes.map(([name, hits]) => group(name, hits));
        for (const changed of groups) latest.set(changed.identity.values[0], changed);
        subject.commit(groups);
      }
      const loaded = subject.reload();
      for (const [name, expected] of latest) expect(loaded.get(identity(name))).toBe(expected);
    }),
    { seed: 1 },
  );
});

const hitAt = (time) => ({ time, receivedAt: 0, count: 1, steps: 1, source: 'servers' });
const withHits = (name, hits) => ({ ...group(name, 0), state: { hits, alerts: [] } });

it('is rebuilt from edits, whichever hits come, go and change, and whatever segments are deleted', () => {
  const change = fc.record({
    name: fc.nat(2),
    added: fc.array(fc.nat(40), { maxLength: 60, size: 'max' }),
    droppedEvery: fc.integer({ min: 1, max: 60 }),
    changedEvery: fc.integer({ min: 1, max: 60 }),
    // A large group that is rewritten, so that the journal must be cut.
    ballast: fc.constantFrom(0, 0, 6000),
  });
  fc.assert(
    fc.property(fc.array(change, { minLength: 20, maxLength: 50 }), (changes) => {
      const { table, commit, replayed } = journalled();
      for (const { name, added, droppedEvery, changedEvery, ballast } of changes) {
        const hits = (table.get(identity(name))?.state.hits ?? [])
          .filter((_hit, at) => (at + 1) % droppedEvery !== 0)
          .map((hit, at) => (at % changedEvery === 0 ? { ...hit, count: hit.count + 1 } : hit))
          .concat(added.map(hitAt))
          .sort((a, b) => a.time - b.time);
        commit([withHits(name, hits), withHits('ballast', Array(ballast).fill(hitAt(0)))]);
      }
      const loaded = replayed();
      for (const { name } of changes)
        expect(loaded.get(identity(name)).state).toEqual(table.get(identity(name)).state);
    }),
    { seed: 1, numRuns: 15 },
  );
});

it('writes what a large group gains, and only now and then all of it', () => {
  const { commit, lastStored, replayed } = journalled();
  let hits = Array.from({ length: 1000 }, (_, time) => hitAt(time));
  let written = 0;
  for (let time = 1000; time < 1640; time++) {
    hits = [...hits.slice(1), hitAt(time)];
    commit([withHits('busy', hits)]);
    written += lastStored()[0][2].length;
  }
  expect(written).toBeLessThan(640 * 40);
  expect(replayed().get(identity('busy')).state.hits).toEqual(hits);
});

it.each([
  [
    'one group is rewritten beside an idle one',
    () => group('hot', 2000),
    { segments: 20, hits: 30_000 },
  ],
  ['new groups trickle in', (n) => group(n, 1), { segments: 502, hits: 4000 }],
])('keeps its journal small when %s', (_name, next, most) => {
  const subject = journalled();
  subject.commit([group('idle', 1)]);
  for (let n = 0; n < 2000; n++) subject.commit([next(n)]);
  expect(subject.size().segments).toBeLessThanOrEqual(most.segments);
  expect(subject.size().hits).toBeLessThanOrEqual(most.hits);
  expect(subject.reload().get(identity('idle'))).toBeDefined();
});

it('forgets expired groups and those of a changed rule, which is no loss', () => {
  const { table, commit } = journalled();
  commit([group('old', 1, 0), group('recent', 1, 5000)]);
  expect(table.prune(rules, 7_202_000).size).toBe(0);
  expect([table.get(identity('old')), table.get(identity('recent'))]).toEqual([
    undefined,
    expect.anything(),
  ]);
  expect(table.prune(new Map([['rule', { logicRevision: 2, logic }]]), 0).size).toBe(0);
  expect(table.get(identity('recent'))).toBeUndefined();
});

it('evicts the idlest groups of a rule at its cap, and says so', () => {
  const { table, commit } = journalled();
  commit([group('a', 400_000), group('b', 400_000)]);
  commit([group('a', 400_000), group('c', 400_000)]);
  expect([...table.prune(rules, 0)]).toEqual([['rule', 1]]);
  expect(['a', 'b', 'c'].filter((name) => table.get(identity(name)))).toEqual(['a', 'c']);
});
