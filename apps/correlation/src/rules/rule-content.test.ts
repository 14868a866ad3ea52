import { readRules } from '@guardianx/detection';
import { haveSameContent, haveSameLogic } from './rule-content';

const read = (text) => readRules(text).rules[0];

const sigma = `title: A
logsource: { product: linux }
detection:
  words: [x]
  condition: words
`;
const correlation = `title: A
correlation: { type: event_count, rules: [b], timespan: 1m, condition: { gte: 2 } }
`;
const native = `name: A
requiredPatterns:
  - { fieldName: message, operation: equals, value: x }
  - { fieldName: message, operation: equals, value: y }
detectionLogic: { operator: AND }
`;
const counting = native.replace('AND', 'FREQUENCY');

it.each([
  ['a Sigma value', sigma, '[x]', '[y]'],
  ['a Sigma log source', sigma, 'linux', 'windows'],
  ["a correlation's rules", correlation, '[b]', '[c]'],
  ['a native log source', native, 'name: A', 'name: A\nlogsource: { product: linux }'],
  ['an absence', native, 'value: y', 'value: y, absent: true'],
  ['a distinct count', counting, 'FREQUENCY', 'FREQUENCY, distinct: user.name'],
])('takes %s for logic', (_what, text, from, to) => {
  expect(haveSameLogic(read(text), read(text.replace(from, to)))).toBe(false);
});

it.each([
  ['a title', sigma, 'title: A', 'title: B'],
  ['a comment', sigma, '[x]', '[x] # why'],
  ['a runbook', native, 'name: A', 'name: A\nrunbook: Look.'],
  ["a pattern's id", native, 'value: y', 'value: y, id: 7'],
])('takes %s for content, and not for logic', (_what, text, from, to) => {
  const pair = [read(text), read(text.replace(from, to))];
  expect([haveSameContent(...pair), haveSameLogic(...pair)]).toEqual([false, true]);
});
