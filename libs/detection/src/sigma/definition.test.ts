import {
  definitionOfSigma,
  filterApplies,
  listsNeededBy,
  parseSigma,
  readRules,
  selectorOfSigma,
} from '..';
import { parsed, ruleWith, selectorFrom } from './testing';

const rule = `# Seen in March.
title: Shell from a web server
name: web_shell
author: [Blue team, SOC]
level: informational
date: 2026-03-14
tags: [attack.t1505.003]
falsepositives:
  - Deployments: at night
runbook: Look at the parent.
tests:
  - { name: fires, fires: true, logs: [{ pid: 7 }] }
logsource: { product: linux, category: process_creation, definition: Needs auditd }
detection:
  shell: &shell { Image|endswith: /sh }
  listed: { <<: *shell, User|expand: '%web_users%' }
  condition: [shell, listed]
`;

test('a document becomes a rule that keeps its text', () => {
  expect(definitionOfSigma(rule)).toMatchObject({
    id: 'web_shell',
    name: 'Shell from a web server',
    author: 'Blue team, SOC',
    severity: 'low',
    tags: ['attack.t1505.003'],
    falsePositives: ['Deployments: at night'],
    runbook: 'Look at the parent.',
    tests: [{ fires: true, logs: [{ pid: 7 }] }],
    logsource: { product: 'linux', category: 'process_creation' },
    groupBy: ['host.name'],
    requiredPatterns: [],
    sigma: rule,
  });
  expect(listsNeededBy(parseSigma(rule))).toEqual(['web_users']);
});

test('titles that differ give ids that differ, and that never change', () => {
  const idOf = (title) => definitionOfSigma(ruleWith('x').replace('T', title)).id;
  expect(idOf('Odd login')).toBe('odd-login-72b692f1');
  expect(new Set(['Вход', 'Выход', 'A b', 'A  b'].map(idOf)).size).toBe(4);
});

test('a file may hold documents of both kinds, however it was saved, and a broken one spoils no other', () => {
  const native =
    'name: N\nrequiredPatterns: [{ operation: search, value: x }]\ndetectionLogic: { operator: OR }\n';
  const text = `---\n${rule}---\ntitle: "open\n...\n\n--- # native\n${native}`;
  const file = readRules(`\uFEFF${text.replaceAll('\n', '\r\n')}`);
  expect(file).toMatchObject({ rules: [{ sigma: rule }, { name: 'N' }], lines: [2, 23] });
  expect(file.problems).toEqual([expect.stringMatching(/quote at line 2[01], column/)]);
});

test('a list may hold Sigma rules, and a directive is kept with its document', () => {
  const item = `- ${ruleWith('x').trim().replaceAll('\n', '\n  ')}\n`;
  expect(readRules(item + item)).toMatchObject({
    rules: [{ name: 'T' }, { name: 'T' }],
    lines: [1, 6],
  });
  const json = { title: 'J', logsource: {}, detection: { a: ['x'], condition: 'a' } };
  expect(readRules(JSON.stringify([json], null, '\t')).rules).toMatchObject([{ name: 'J' }]);
  expect(readRules(`%YAML 1.2\n---\n${rule}`).rules).toMatchObject([{ id: 'web_shell' }]);
});

const doubling = Array.from({ length: 30 }, (_, n) => `x${n + 1}: &x${n + 1} [*x${n}, *x${n}]\n`);

test.each([
  [ruleWith('{ f|contain: x }'), 4, 'a.f|contain: there is no modifier "contain"'],
  [ruleWith('{ f|contains|re: x }'), 4, '"re" cannot follow "contains"'],
  [ruleWith('{ f|i: x }'), 4, '"i" must follow "re"'],
  [ruleWith('\n    - g: 1\n    - f|re: (?=x)'), 6, 'no look-arounds'],
  [ruleWith("{ f|re: '(' }"), 4, 'missing closing )'],
  [ruleWith(`{ f|re: '${'.{999}'.repeat(30)}' }`), 4, 'repeats too much'],
  [ruleWith('{ f|contains|base64: x }'), 4, 'cannot encode a wildcard'],
  [ruleWith("{ f|windash|base64: '-a -b -c -d -e' }"), 4, 'up to 4 dashes'],
  [ruleWith(`{ f${'|wide'.repeat(8)}: ${'x'.repeat(20_000)} }`), 4, 'up to 4 MB'],
  [ruleWith('{ f|cidr: 10.0.0.0/33 }'), 4, 'is no network'],
  [ruleWith('{ f|gt: many }'), 4, 'is no number'],
  [ruleWith('{ f|exists: maybe }'), 4, 'true or false'],
  [ruleWith("{ f|fieldref: 'a*' }"), 4, 'names no field'],
  [ruleWith('\n    f|contains: #x'), 5, 'needs quotes'],
  [ruleWith('{ f: { g: 1 } }'), 4, 'Join nested names'],
  [ruleWith('{ f: [] }'), 4, 'the list is empty'],
  [ruleWith('{}'), 4, 'the search is empty'],
  [ruleWith('\n    f: 1\n    f: 2'), 6, 'unique'],
  [ruleWith('x').replace('condition: a', 'condition: a | count() > 5'), 5, 'correlation rule'],
  [ruleWith('x').replace('  condition: a\n', ''), 3, 'needs a condition'],
  [ruleWith('x', { produkt: 'linux' }), 2, 'must name a product'],
  [ruleWith('x', { product: 'linux', catagory: 'file_event' }), 2, 'write "category"'],
  [ruleWith('x', { product: 'linux', Service: 'sshd' }), 2, 'write "service"'],
  [ruleWith('x', { prodcut: 'linux', service: 'sshd' }), 2, 'write "product"'],
  [ruleWith('x').replace(/logsource.*/, ''), 1, 'needs a logsource'],
  [ruleWith('x').replace('title: T', 'id: t'), 1, 'needs a title'],
  [`${ruleWith('x')}level: severe`, 6, 'level must be one of'],
  [`${ruleWith('x')}tests:\n  - name: t`, 7, 'tests.0.fires'],
  ['title: T\naction: global', 2, 'Write each rule whole'],
  ['title: T\ncorrelation:\n  type: other', 3, 'correlation.type'],
  [`${ruleWith('x')}x0: &x0 [x]\n${doubling.join('')}`, 1, 'aliases may be used up to 100'],
  [ruleWith('['.repeat(100_000)), 4, 'up to 100 levels'],
  [ruleWith('\n    f|contains:x'), 4, 'ordinary space after its colon'],
  [ruleWith('\n    f:\u00A0x'), 4, 'ordinary space after its colon'],
  [ruleWith('\n    f |contains: x'), 5, 'begins or ends with a space'],
  [ruleWith('\n    f: *.exe'), 5, 'single quotes'],
  [ruleWith('\n    f|expand: %a%'), 5, 'single quotes'],
  [ruleWith('\n    f: "C:\\Windows"'), 5, 'must be doubled'],
  [ruleWith('x').replace(' ', '\u00A0'), 1, 'no-break space'],
  [`\`\`\`yaml\n${ruleWith('x')}\`\`\``, 1, 'Markdown fence'],
  ['// exported\n[\n{"name": "N"}]', 1, 'must begin with #'],
  ['// exported\n{"name":"N"}', 1, 'must begin with #'],
  ['# notes\nJust words', 2, 'This is a text'],
  [`${Array.from({ length: 30_000 }, (_, n) => `k${n}: x\n`).join('')}k0: x`, 30_001, 'unique'],
])('bad rule %# is refused with its line and reason', (text, line, reason) => {
  expect(readRules(text)).toMatchObject({
    rules: [],
    faults: [{ line, reason: expect.stringContaining(reason) }],
  });
});

test.each(['a: 1\n---\n', '- 1\n'])('a file of many %j is given up', (entry) => {
  const { problems } = readRules(entry.repeat(5000));
  expect(problems).toHaveLength(1001);
  expect(problems.at(-1)).toContain('the rest is not read');
});

test('lists cannot make a rule of any size', () => {
  const lists = { a: Array.from({ length: 1000 }, (_, n) => `v${n}`) };
  expect(() => selectorFrom(ruleWith("{ f|expand: '%a%%a%' }"), lists)).toThrow('100,000 values');
});

test("a log source may have keys of its author's own", () => {
  const logsource = { product: 'linux', vendor: 'x', source: 'y', description: 'z' };
  expect(readRules(ruleWith('x', logsource)).problems).toEqual([]);
});

describe('a filter', () => {
  const filterOf = (rules, logsource = {}) =>
    parseSigma(
      JSON.stringify({
        title: 'F',
        logsource,
        filter: { rules, a: { user: 'backup' }, condition: 'not a' },
      }),
    );

  test.each([
    [['the-id'], {}, true],
    ['web_shell', { product: 'Linux' }, true],
    [['other'], {}, false],
    ['any', { category: 'process_creation' }, true],
    ['any', { product: 'windows' }, false],
    [['web_shell'], { product: 'linux', service: 'auditd' }, false],
  ])('for %j of %j applies: %s', (rules, logsource, expected) => {
    expect(filterApplies(filterOf(rules, logsource), parseSigma(rule), 'the-id')).toBe(expected);
  });

  test("must hold as well as the rule, and its searches' names are its own", () => {
    const context = { filters: [filterOf('any')], lists: new Map() };
    const { matches } = selectorOfSigma(parseSigma(ruleWith('{ action: read }')), context);
    const records = [{ action: 'read' }, { action: 'read', user: 'backup' }, { user: 'mira' }];
    expect(records.map((record) => matches(parsed(record)))).toEqual([true, false, false]);
  });
});

const pair = 'title: C\ncorrelation:\n  type: temporal\n  rules: [a, b]\n  timespan: 5m\n';

test.each([
  [`${pair}group-by: [user]`, 6, 'indent "group-by"'],
  [`${pair}  groupby: [user]`, 6, 'Unrecognized key: "groupby"'],
  [`${pair}  condition: a and not b`, 6, 'An expression over rules is not supported'],
  [`${pair}  condition: { gte: many }`, 6, 'Use a number'],
  [ruleWith('\n    f: x').replace('  condition', '    condition'), 6, 'indent it less'],
  [ruleWith('x').replace('condition: a', 'condition: a || a'), 5, 'write "or"'],
  [ruleWith(String.raw`{ f|re: '(\\1' }`), 4, 'missing closing )'],
  [
    'name: N\nrequiredPatterns: [{ operation: search, value: x }]\ndetectionLogic: { operator: OR }\ngroupby: [a]',
    4,
    'groupby',
  ],
])('a slip is named at its own line: %j', (text, line, reason) => {
  expect(readRules(text).faults).toMatchObject([{ line, reason: expect.stringContaining(reason) }]);
});
