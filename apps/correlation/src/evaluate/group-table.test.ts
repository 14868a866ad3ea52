import fc from 'fast-check';
import { GroupTable, identityOf } from './group-table';

const logic = { windowMs: 1000, quietMs: 1000 };
const rules = new Map([['rule', { logicRevision: 1, logic }]]);
const identity = (name) => identityOf(['rule', 1, null, [`${name}`]]);
const group = (name, hits, receivedAt = 0) => ({
  identity: identity(name),
  receivedAt,
  state: { hits: Array(hits).fill({}), alerts: [] },
});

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
