import { ruleDefinitionSchema } from '@guardianx/contracts';
import { readRules } from '../rules/read-rules';
import { Scanner } from '../scanner';

const start = Date.parse('2026-03-14T09:00:00Z');
const event = ([seconds, action, fields]) => ({
  id: String(seconds),
  timestamp: new Date(start + seconds * 1000).toISOString(),
  receivedAt: '2026-03-15T00:00:00.000Z',
  source: 'test',
  message: '',
  rawLog: '',
  details: {},
  metadata: {},
  fields: { action, user: 'mira', ...fields },
});

const detection = (name, more = {}) => ({
  title: name,
  name,
  logsource: { definition: 'any' },
  detection: { selection: { action: name }, condition: 'selection' },
  ...more,
});
const correlation = (name, type, rules, condition, more = {}) => ({
  title: name,
  name,
  correlation: { type, rules, 'group-by': ['user'], timespan: '1m', condition, ...more },
});

function read(documents) {
  const { rules, problems } = readRules(
    documents.map((one) => JSON.stringify(one)).join('\n---\n'),
  );
  expect(problems).toEqual([]);
  return rules;
}

function scan(documents, events, context) {
  const scanner = new Scanner(read(documents), context);
  expect([...scanner.problems]).toEqual([]);
  for (const one of events) scanner.add(event(one));
  return scanner.alerts();
}

const counts = (documents, events) => scan(documents, events).map(({ count }) => count);
const withValues = (...values) => values.map((value, at) => [at, 'a', { value }]);

describe('one correlation', () => {
  const measured = (type, condition, ...values) =>
    counts(
      [detection('a'), correlation('c', type, ['a'], { field: 'value', ...condition })],
      withValues(...values),
    );

  it.each([
    [{ gte: 3 }, [3]],
    [{ gt: 3 }, []],
    [{ eq: 3 }, [3]],
    [{ eq: 2 }, []],
    [{ neq: 3 }, []],
    [{ lt: 3 }, []],
    [{ lte: 3 }, [3]],
    [{ gt: 1, lte: 2 }, []],
  ])('counts three events against %j', (condition, expected) => {
    const rules = [detection('a'), correlation('c', 'event_count', ['a'], condition)];
    expect(counts(rules, withValues(1, 2, 3))).toEqual(expected);
  });

  it.each([
    ['value_count', { gte: 3 }, ['x', 'y', 'x', 'y'], []],
    ['value_count', { gte: 3 }, ['x', 'y', 'x', 'z'], [4]],
    ['value_count', { gte: 2 }, ['x', undefined], []],
    ['value_sum', { gte: 0.3 }, [0.1, 0.2], [2]],
    ['value_sum', { gt: 0.3 }, [0.1, 0.2], []],
    ['value_sum', { gt: 1e12 }, [1e12], []],
    ['value_sum', { gt: 100 }, ['60', 'many', 41], [2]],
    ['value_avg', { gt: 100 }, [1, 1, 200], []],
    ['value_avg', { gte: 100 }, [50, 50, 200], [3]],
    ['value_percentile', { percentile: 75, eq: 250 }, [300, 100, 200], [3]],
    ['value_percentile', { percentile: 100, gt: 300 }, [300, 100, 200], []],
    ['value_percentile', { lte: 25 }, ['x', 'x', 'rare', 'x'], [1]],
    ['value_percentile', { lte: 25 }, ['x', 'x', 'y'], []],
  ])('%s %j on %j', (type, condition, values, expected) => {
    expect(measured(type, condition, ...values)).toEqual(expected);
  });

  it('counts the combinations of several fields', () => {
    const rules = [
      detection('a'),
      correlation('c', 'value_count', ['a'], { field: ['x', 'y'], gte: 3 }),
    ];
    const pairs = ['11', '12', '21'].map(([x, y], at) => [at, 'a', { x, y }]);
    expect([counts(rules, pairs), counts(rules, pairs.slice(1))]).toEqual([[3], []]);
  });

  it('minds the order only when it is temporal_ordered', () => {
    const rules = (type, condition) => [
      ...['a', 'b', 'c'].map((name) => detection(name)),
      correlation('all', type, ['a', 'b', 'c'], condition),
    ];
    const play = (names) => [...names].map((name, at) => [at, name]);
    expect(counts(rules('temporal'), play('cab'))).toEqual([3]);
    expect(counts(rules('temporal'), play('caa'))).toEqual([]);
    expect(counts(rules('temporal', { gte: 2 }), play('caa'))).toEqual([3]);
    expect(counts(rules('temporal_ordered'), play('cab'))).toEqual([]);
    expect(counts(rules('temporal_ordered'), play('abc'))).toEqual([3]);
  });

  it('leaves out events that lack a field of its group', () => {
    const rules = [detection('a'), correlation('c', 'event_count', ['a'], { gte: 1 })];
    expect(counts(rules, [[0, 'a', { user: undefined }]])).toEqual([]);
  });

  it('joins events through aliases', () => {
    const aliases = { address: { a: 'from', b: 'to' } };
    const rules = [
      detection('a'),
      detection('b'),
      correlation('c', 'temporal', ['a', 'b'], undefined, { 'group-by': ['address'], aliases }),
    ];
    const alerts = scan(rules, [
      [0, 'a', { from: 'one', to: 'two' }],
      [1, 'b', { from: 'three', to: 'two' }],
      [2, 'b', { from: 'three', to: 'one' }],
    ]);
    expect(alerts).toMatchObject([{ group: { address: 'one' }, count: 2 }]);
  });

  it('lets its rules alert by themselves only with generate', () => {
    const names = (more) =>
      scan(
        [detection('a'), correlation('c', 'event_count', ['a'], { gte: 2 }, more)],
        withValues(1, 2),
      ).map(({ ruleName }) => ruleName);
    expect([names(), names({ generate: true })]).toEqual([['c'], ['a', 'c']]);
  });
});

describe('a chain', () => {
  const burst = correlation('burst', 'event_count', ['fail'], { gte: 3 });
  const failures = (from, count, fields) =>
    Array.from({ length: count }, (_, at) => [from + at, 'fail', fields]);

  it('needs the burst before the success', () => {
    const rules = [
      correlation('taken', 'temporal_ordered', ['burst', 'pass'], undefined, { timespan: '5m' }),
      burst,
      detection('fail'),
      detection('pass'),
    ];
    const [alert, ...others] = scan(rules, [...failures(0, 50), [200, 'pass']]);
    expect(others).toEqual([]);
    expect(alert).toMatchObject({
      ruleName: 'taken',
      count: 51,
      timestamp: event([200]).timestamp,
    });
    expect(alert.relatedLogs.at(-1).fields.action).toBe('pass');
    expect(alert.matched.map(({ value }) => value)).toEqual(['fail', 'pass']);
    expect(counts(rules, [...failures(0, 2), [5, 'pass'], [9, 'fail']])).toEqual([]);
    expect(counts(rules, [...failures(0, 3), [303, 'pass']])).toEqual([]);
  });

  it('counts a long burst once', () => {
    const rules = [
      correlation('again', 'event_count', ['burst'], { gte: 2 }, { timespan: '1h' }),
      burst,
      detection('fail'),
    ];
    expect(counts(rules, failures(0, 50))).toEqual([]);
    expect(counts(rules, [...failures(0, 3), ...failures(600, 4)])).toEqual([7]);
  });

  it('runs an inner correlation for each of its own groups', () => {
    const spray = { field: 'user', gte: 2 };
    const rules = [
      correlation('spray', 'value_count', ['burst'], spray, { 'group-by': ['ip'] }),
      burst,
      detection('fail'),
    ];
    const by = (user, count) => failures(0, count, { user, ip: '192.0.2.1' });
    expect(counts(rules, [...by('a', 3), ...by('b', 2), ...by('c', 2)])).toEqual([]);
    expect(counts(rules, [...by('a', 3), ...by('b', 2), ...by('c', 3)])).toEqual([6]);
  });

  it('can start with a fixed window', () => {
    const rules = [
      correlation('then', 'temporal_ordered', ['slow', 'pass']),
      correlation('slow', 'value_avg', ['a'], { field: 'value', gt: 10 }),
      detection('a'),
      detection('pass'),
    ];
    expect(counts(rules, [...withValues(5, 20), [30, 'pass']])).toEqual([3]);
    expect(counts(rules, [...withValues(0, 20), [30, 'pass']])).toEqual([]);
  });

  it('is named when it cannot run, and spoils no other rule', () => {
    const native = ruleDefinitionSchema.parse({
      name: 'native',
      requiredPatterns: [{ fieldName: 'action', operation: 'equals', value: 'a' }],
      detectionLogic: { operator: 'OR' },
    });
    const once = (name, rule) => correlation(name, 'event_count', [rule], { gte: 1 });
    const scanner = new Scanner([
      ...read([once('x', 'y'), once('y', 'x'), once('z', 'no')]),
      native,
    ]);
    scanner.add(event([0, 'a']));
    expect(Object.fromEntries(scanner.problems)).toEqual({
      x: 'It refers to itself',
      y: 'It refers to itself',
      z: 'It needs the Sigma rule no, which is not there',
    });
    expect(scanner.alerts()).toHaveLength(1);
  });
});

it.each([
  [{ timespan: '1H' }, /timespan.*such as 90m/],
  [{ timespan: '31d' }, /longest is 30d/],
  [{ condition: {} }, /needs one of gt/],
  [{ type: 'value_sum' }, /needs a field/],
  [{ condition: { eq: 0 } }, /no events is never judged/],
  [{ condition: { lt: 1 } }, /no events is never judged/],
  [{ condition: { gt: 2, lt: 3 } }, /No number meets/],
  [{ type: 'temporal', condition: { neq: 1 } }, /no events is never judged/],
  [{ type: 'value_avg', condition: { field: 'n', gte: 5, lt: 5 } }, /No number meets/],
  [{ type: 'count' }, /Use one of event_count/],
])('refuses %j with the reason', (change, reason) => {
  const text = JSON.stringify(correlation('c', 'event_count', ['a'], { gte: 2 }, change));
  expect(readRules(text).problems).toEqual([expect.stringMatching(reason)]);
});

it.each([
  ['event_count', { lt: 2 }],
  ['event_count', { neq: 1 }],
  ['value_sum', { field: 'n', eq: 0 }],
  ['value_avg', { field: 'n', gt: 2, lt: 3 }],
  ['value_avg', { field: 'n', gte: 2, lte: 2 }],
])('takes %s with %j, which events can meet', (type, condition) => {
  expect(read([correlation('c', type, ['a'], condition)])).toHaveLength(1);
});

it('blocks a correlation whose alias misnames one of its rules', () => {
  const problemsWith = (who) => {
    const both = correlation('c', 'temporal', ['a', 'b'], undefined, { aliases: { who } });
    const rules = [both, detection('a'), detection('b', { id: 'b-id' }), detection('other')];
    return [...new Scanner(read(rules)).problems.values()];
  };
  expect(problemsWith({ a: 'user', bb: 'owner' })).toEqual([
    'It has an alias for bb, which is not one of its rules',
  ]);
  expect(problemsWith({ a: 'user', other: 'owner' })).toHaveLength(1);
  expect(problemsWith({ a: 'user', 'b-id': 'owner' })).toEqual([]);
  expect(problemsWith({ a: 'user', b: 'owner', gone: 'name' })).toEqual([]);
});

it('ignores what an exception covers, if it was received before the expiry', () => {
  const exception = (expiresAt) => ({
    ruleId: 'a',
    conditions: [
      { field: 'user', value: 'MIRA' },
      { field: 'value', value: '1' },
    ],
    expiresAt,
  });
  const countWith = (expiresAt) =>
    scan([detection('a')], withValues(1, [1, 5], 2), { exceptions: [exception(expiresAt)] })[0]
      .count;
  expect(countWith('2026-03-15T00:00:01Z')).toBe(1);
  expect(countWith('2026-03-15T01:00:00+01:00')).toBe(3);
});

describe('as people write them', () => {
  const filterOf = (rules) => ({
    title: 'Filter',
    logsource: {},
    filter: { rules, mira: { user: 'mira' }, condition: 'not mira' },
  });

  it('an id is the same in any letter case, to an alias and to a filter', () => {
    const [a, b] = [detection('a', { id: 'id-a' }), detection('b', { id: 'id-b' })];
    const aliases = { user: { 'ID-A': 'from', 'ID-B': 'to' } };
    const both = correlation('both', 'temporal', ['a', 'b'], undefined, { aliases });
    const events = [
      [0, 'a', { user: 'x', from: 'z' }],
      [1, 'b', { user: 'y', to: 'z' }],
    ];
    expect(scan([a, b, both], events)).toMatchObject([{ group: { user: 'z' } }]);
    expect(counts([a, filterOf(['ID-A'])], [[0, 'a']])).toEqual([]);
  });

  it('a filter that names only a correlation is told that it can do nothing', () => {
    const rules = read([
      detection('a'),
      correlation('many', 'event_count', ['a'], { gte: 2 }),
      filterOf(['many']),
    ]);
    expect([...new Scanner(rules).problems.values()]).toEqual([
      expect.stringContaining('cannot apply to a correlation'),
    ]);
  });

  it('a name may be a number, a number may be quoted, and a key may be left empty', () => {
    const many = correlation('many', 'event_count', [4625], { gte: '2' }, { 'group-by': null });
    expect(
      counts(
        [detection('4625'), many],
        [
          [0, '4625'],
          [1, '4625', { user: 'omar' }],
        ],
      ),
    ).toEqual([2]);
  });

  it('long values that begin alike are different values, and a sum takes hexadecimal', () => {
    const measure = (type, gte) => [
      detection('a'),
      correlation('many', type, ['a'], { field: 'value', gte }),
    ];
    const long = 'x'.repeat(600);
    expect(counts(measure('value_count', 2), withValues(`${long}a`, `${long}b`))).toEqual([2]);
    expect(counts(measure('value_count', 2), withValues(`${long}a`, `${long}a`))).toEqual([]);
    expect(counts(measure('value_sum', 17), withValues('0x10', 1))).toEqual([2]);
  });
});
