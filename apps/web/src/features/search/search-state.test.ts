import { severities, subjects } from '@guardianx/contracts';
import fc from 'fast-check';
import { moveColumn, toggleColumn } from './columns';
import { definitionOf, differs, stateOf } from './saved/definition';
import { blankSearch, filterOf, following, readState, searchUrl } from './search-state';

const read = (url) => readState(new URL(url, 'http://localhost').searchParams);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const text = fc.string({ unit: 'grapheme', minLength: 1 });
const instant = fc
  .date({ min: new Date(0), max: new Date('2100-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString());

const states = fc.record(
  {
    q: maybe(text),
    severity: maybe(fc.constantFrom(...severities)),
    category: maybe(text),
    source: maybe(text),
    sourceType: maybe(text),
    subject: maybe(fc.constantFrom(...subjects)),
    range: fc.oneof(
      fc.constantFrom('15m', '24h', '90d'),
      fc.record({ from: instant, to: maybe(instant) }),
    ),
    columns: fc.uniqueArray(text, { minLength: 1 }),
    order: fc.constantFrom('newest', 'oldest'),
    view: fc.constantFrom('events', 'counts', 'chart'),
    groupBy: text,
    sort: fc.constantFrom('most', 'least'),
    live: fc.constant(false),
    around: maybe(fc.record({ id: text, timestamp: instant, q: maybe(text) })),
    saved: maybe(text),
  },
  { noNullPrototype: true },
);

test('any search comes back from its URL, live or not', () => {
  fc.assert(
    fc.property(states, (state) => {
      expect(read(searchUrl(state))).toEqual(state);
      const live = { ...state, ...following(state) };
      expect(read(searchUrl(live))).toEqual(live);
    }),
    { seed: 1 },
  );
});

test('defaults are left out, except that a saved search never stands alone', () => {
  expect(searchUrl(blankSearch)).toBe('/search');
  expect(searchUrl({ q: 'a b', range: '7d' })).toBe('/search?q=a+b&range=7d');
  expect(searchUrl({ saved: 'x' })).toBe('/search?range=24h&saved=x');
});

test.each([
  'range=forever&severity=dire&subject=x&order=up&view=pie&sort=&live=yes',
  'from=yesterday&to=2026-13-01&range=0h',
  'range=99999999999d',
  `column=&column=${'x'.repeat(501)}&groupBy=`,
  'around=abc&at=noon',
])('nonsense falls back to the defaults, and the query stands: %#', (nonsense) => {
  expect(read(`/search?q=root&${nonsense}`)).toEqual({ ...blankSearch, q: 'root' });
});

test("the dashboard's range parameters mean the same here", () => {
  expect(filterOf(read('/search?range=6h'))).toEqual({ lastSeconds: 21_600 });
  expect(filterOf(read('/search?range=6h&from=2026-03-14T09:00:00+05:30'))).toEqual({
    from: '2026-03-14T09:00:00+05:30',
  });
});

test('a tail cannot follow the oldest events, or a range that has ended', () => {
  expect(read('/search?live=1&order=oldest').live).toBe(false);
  expect(read('/search?live=1&to=2026-03-14').live).toBe(false);
});

test('a search that is saved and opened has not changed', () => {
  fc.assert(
    fc.property(states, (state) => {
      const saved = JSON.parse(JSON.stringify({ id: 'x', ...definitionOf(state) }));
      expect(differs(state, saved)).toBe(false);
      expect(differs({ ...state, q: `${state.q} more` }, saved)).toBe(true);
      const { range, view, groupBy, sort } = state;
      expect(stateOf(saved)).toMatchObject({ range, view });
      if (view !== 'events') expect(stateOf(saved)).toMatchObject({ groupBy, sort });
    }),
    { seed: 1 },
  );
});

test('columns are added before a final message and moved, and the last one stays', () => {
  expect(toggleColumn(['a', 'message'], 'b')).toEqual(['a', 'b', 'message']);
  expect(toggleColumn(['message', 'a'], 'b')).toEqual(['message', 'a', 'b']);
  expect(toggleColumn(['a', 'b'], 'a')).toEqual(['b']);
  expect(toggleColumn(['a'], 'a')).toEqual(['a']);
  expect(moveColumn(['a', 'b', 'c'], 'a', 1)).toEqual(['b', 'a', 'c']);
  expect(moveColumn(['a', 'b', 'c'], 'c', -1)).toEqual(['a', 'c', 'b']);
});
