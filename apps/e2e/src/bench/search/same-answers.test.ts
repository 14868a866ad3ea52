import { assertSameHits } from './same-answers';

const hits = (text) => (text.match(/\w\d/g) ?? []).map(([name, rank]) => ({ name, rank }));
const compare = (ours, theirs) => () => assertSameHits(hits(ours), hits(theirs), 3, 'A page');

it.each([
  ['a3 b3 c1', 'b3 a3 c1'],
  ['a3 b2 c1', 'a3 b2 d1'],
])('takes %s and %s for the same', (ours, theirs) => {
  expect(compare(ours, theirs)).not.toThrow();
});

it.each([
  ['a3 b2 c1', 'a3 d2 c1'],
  ['a3 b2 c1', 'b3 a2 c1'],
  ['a3 b2 c1', 'a3 b2'],
  ['a3 b2', 'a3 c2'],
  ['', ''],
])('fails for "%s" and "%s"', (ours, theirs) => {
  expect(compare(ours, theirs)).toThrow('A page');
});
