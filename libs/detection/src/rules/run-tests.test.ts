import { readRules } from './read-rules';
import { runTests } from './run-tests';

function outcomes(text, context) {
  const { rules, problems } = readRules(text);
  expect(problems).toEqual([]);
  return runTests(rules, context).map(({ reason }) => reason ?? 'passed');
}

const detection = (name, selection) => `title: ${name}
name: ${name}
logsource: {}
detection: { selection: { ${selection} }, condition: selection }
`;

it('orders logs that have no time, also among those that have one', () => {
  const text = `name: A then B
isActive: false
timeWindowSeconds: 1
requiredPatterns:
  - { fieldName: message, operation: equals, value: a }
  - { fieldName: message, operation: equals, value: b }
detectionLogic: { operator: SEQUENCE }
tests:
  - { name: in order, fires: true, logs: [a, b] }
  - { name: dated first, fires: true, logs: [{ message: a, timestamp: '2020-01-01T00:00:00Z' }, b] }
  - { name: dated last, fires: true, logs: [a, { message: b, timestamp: '2020-01-01T00:00:00Z' }] }
  - { name: reversed, fires: true, logs: [b, a, c] }
  - { name: wrong, fires: false, logs: [a, b] }
`;
  expect(outcomes(text)).toEqual([
    'passed',
    'passed',
    'passed',
    expect.stringContaining('It must fire, and did not: 2 of 3 logs matched'),
    'It must not fire, and raised "A then B"',
  ]);
});

it('tests a correlation and its rule each by itself, under the filters of the file', () => {
  const text = `${detection('hit', 'message|startswith: hit')}tests:
  - { name: once, fires: true, logs: [hit] }
  - { name: filtered, fires: false, logs: [hit by us] }
---
title: Twice
correlation: { type: event_count, rules: [hit], timespan: 1m, condition: { gte: 2 } }
tests:
  - { name: twice, fires: true, logs: [hit, hit] }
  - { name: once, fires: false, logs: [hit, hit by us] }
---
title: Ours
logsource: {}
filter: { rules: [hit], selection: { message|endswith: us }, condition: not selection }
`;
  expect(outcomes(text)).toEqual(Array(4).fill('passed'));
});

it('fails the tests of a rule that cannot run, even those that expect no alert', () => {
  const text = `${detection('vip', "message|expand: '%vips%'")}tests:
  - { name: other, fires: false, logs: [omar] }
`;
  expect(outcomes(text)).toEqual([expect.stringContaining('vips')]);
  expect(outcomes(text, { lists: [{ name: 'vips', values: ['mira'] }] })).toEqual(['passed']);
});
