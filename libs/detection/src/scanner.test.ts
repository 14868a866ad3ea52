import { ruleDefinitionSchema } from '@guardianx/contracts';
import { eventWith } from '@guardianx/testing/events';
import { readRules, regexProblems } from './rules/read-rules';
import { scanEvents } from './scanner';

const contains = (value) => ({ fieldName: 'message', operation: 'contains', value });
const rule = (operator, patterns, more = {}) =>
  ruleDefinitionSchema.parse({
    name: operator,
    timeWindowSeconds: 60,
    requiredPatterns: patterns.map(contains),
    detectionLogic: { operator, threshold: more.threshold },
    groupBy: more.groupBy ?? ['user.name'],
  });
const threeFailures = rule('FREQUENCY', ['failed'], { threshold: 3 });

const at = (seconds, message, user = 'mira', fields = {}) =>
  eventWith({
    timestamp: new Date(seconds * 1000).toISOString(),
    message,
    fields: { ...(user && { 'user.name': user }), ...fields },
  });
const failures = (user, ...times) => times.map((time) => at(time, 'failed', user));
const counts = (rules, events) =>
  scanEvents(rules, events).map((alert) => [alert.group['user.name'], alert.count]);

describe('three failures for one user in a minute', () => {
  const run = (events) => counts([threeFailures], events);

  it('is not three users failing once', () => {
    expect(run(['a', 'b', 'c'].flatMap((user) => failures(user, 0)))).toEqual([]);
  });

  it('makes one alert of fifty failures', () => {
    expect(run(failures('a', ...Array(50).keys()))).toEqual([['a', 50]]);
  });

  it('makes an alert for each user', () => {
    expect(run([...failures('a', 0, 1, 2), ...failures('b', 3, 4, 5)])).toEqual([
      ['a', 3],
      ['b', 3],
    ]);
  });

  it('goes by event time', () => {
    expect(run(failures('a', 0, 3600, 7200))).toEqual([]);
  });

  it('counts a repeated line that many times', () => {
    expect(run([at(0, 'failed', 'a', { 'event.repeat_count': 5 })])).toEqual([['a', 5]]);
  });

  it('gives events with no user a group of their own', () => {
    expect(run([...failures('', 0, 1, 2), ...failures('null', 0, 1)])).toEqual([[null, 3]]);
  });

  it('fires beside a second rule on the same events', () => {
    const five = { ...rule('FREQUENCY', ['failed'], { threshold: 5 }), name: 'five' };
    const alerts = scanEvents([threeFailures, five], failures('a', 0, 1, 2, 3, 4));
    expect(alerts.map((alert) => alert.ruleName)).toEqual(['FREQUENCY', 'five']);
  });

  it('names the group and keeps the events', () => {
    const events = failures('a', 0, 10, 20);
    expect(scanEvents([threeFailures], events.toReversed())).toMatchObject([
      {
        message: 'FREQUENCY: user.name a',
        timestamp: events[2].timestamp,
        status: 'new',
        relatedLogs: events,
      },
    ]);
  });
});

describe('operators', () => {
  const fires = (definition, ...events) => scanEvents([definition], events).length;

  it('FREQUENCY needs all patterns in one event, and one such event by default', () => {
    expect(fires(rule('FREQUENCY', ['a', 'b']), at(0, 'a'), at(1, 'b'))).toBe(0);
    expect(fires(rule('FREQUENCY', ['a', 'b']), at(0, 'a b'))).toBe(1);
  });

  it('SEQUENCE needs each pattern later than the one before', () => {
    const sequence = rule('SEQUENCE', ['a', 'b']);
    expect(fires(sequence, at(1, 'b'), at(0, 'a'))).toBe(1);
    expect(fires(sequence, at(0, 'b'), at(1, 'a'))).toBe(0);
    expect(fires(sequence, at(0, 'a'), at(0, 'b'))).toBe(0);
    expect(fires(sequence, at(0, 'a b'))).toBe(0);
    expect(fires(sequence, at(0, 'a'), at(50, 'a'), at(100, 'b'))).toBe(1);
  });

  it('a step of a SEQUENCE can need several events, which may share a second', () => {
    const requiredPatterns = [{ ...contains('a'), times: 3 }, contains('b')];
    const sequence = ruleDefinitionSchema.parse({ ...rule('SEQUENCE', ['x']), requiredPatterns });
    const twice = at(0, 'a', 'mira', { 'event.repeat_count': 2 });
    expect(fires(sequence, at(0, 'a'), at(0, 'a'), at(0, 'a'), at(1, 'b'))).toBe(1);
    expect(fires(sequence, twice, at(0, 'a'), at(1, 'b'))).toBe(1);
    expect(fires(sequence, at(0, 'a'), at(1, 'a'), at(2, 'b'), at(3, 'a'))).toBe(0);
    expect(fires(sequence, twice, at(1, 'a'), at(1, 'b'))).toBe(0);
    expect(() => ruleDefinitionSchema.parse({ ...rule('AND', ['x']), requiredPatterns })).toThrow(
      'Only the patterns of a SEQUENCE',
    );
  });

  it('AND needs every pattern, in any order and by any event', () => {
    const both = rule('AND', ['a', 'b']);
    expect(fires(both, at(0, 'b'), at(60, 'a'))).toBe(1);
    expect(fires(both, at(0, 'a b'))).toBe(1);
    expect(fires(both, at(0, 'b'), at(61, 'a'))).toBe(0);
  });

  it('OR fires on one event, and then rests for an hour', () => {
    const either = rule('OR', ['a', 'b']);
    expect(fires(either, at(0, 'c'))).toBe(0);
    expect(fires(either, at(0, 'a'), at(3600, 'b'))).toBe(1);
    expect(fires(either, at(0, 'a'), at(3601, 'b'))).toBe(2);
  });

  it('a pattern can have further conditions and alternatives', () => {
    const pattern = { ...contains('a'), and: [contains('b')], or: [contains('c')] };
    const definition = { ...rule('OR', ['x']), requiredPatterns: [pattern] };
    expect(['a', 'a b', 'c'].map((message) => fires(definition, at(0, message)))).toEqual([
      0, 1, 1,
    ]);
  });

  it('makes one group where there is no groupBy', () => {
    const ungrouped = rule('FREQUENCY', ['failed'], { threshold: 2, groupBy: [] });
    expect(fires(ungrouped, ...failures('a', 0), ...failures('b', 1))).toBe(1);
  });
});

describe('rule files', () => {
  it('keeps the good rules of a file and names the bad ones', () => {
    const text = `${JSON.stringify([threeFailures, { name: 'Empty', requiredPatterns: [], detectionLogic: { operator: 'OR' } }])}\n---\nname: [`;
    const { rules, problems } = readRules(text);
    expect(rules).toEqual([threeFailures]);
    expect(problems).toEqual([
      '"Empty": At least one pattern is required',
      expect.stringContaining('line 3'),
    ]);
  });

  it('refuses a misspelt key, which would otherwise change the meaning in silence', () => {
    expect(readRules(JSON.stringify({ ...threeFailures, groupby: ['x'] })).problems[0]).toContain(
      'groupby',
    );
  });

  it('reports an invalid regex by pattern', () => {
    const requiredPatterns = [contains('a'), { ...contains('('), operation: 'regex' }];
    expect(regexProblems({ requiredPatterns })).toEqual([
      expect.stringMatching(/^Pattern 2 .*missing closing \)/),
    ]);
  });
});
