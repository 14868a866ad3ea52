import { eventWith } from '@guardianx/testing/events';
import { compileRule, readRules } from '..';

const read = (...requiredPatterns) =>
  readRules(JSON.stringify({ name: 'R', requiredPatterns, detectionLogic: { operator: 'OR' } }));
const search = (value, more) => ({ operation: 'search', value, ...more });

test('a search is a condition like any other', () => {
  const and = [search('user.name:svc-*', { fieldName: '*', negated: true })];
  const { match } = compileRule('r', read(search('port:<1024', { and })).rules[0]);
  const hits = [{ port: 22 }, { port: 8080 }, { port: 22, 'user.name': 'svc-a' }].map((fields) =>
    match(eventWith({ fields })),
  );
  expect(hits).toEqual([1, 0, 0]);
});

test.each([
  [search('a', { or: [search('b', { and: [search('"c')] })] }), 'invalid search: This quote'],
  [search('a', { fieldName: 'message' }), 'names its fields in its query'],
  [search(' '), 'must be filled'],
  [{ operation: 'equals', value: 'a' }, 'requiredPatterns.0.fieldName: Name the field'],
])('a rule with %j cannot run', (pattern, problem) => {
  expect(read(pattern)).toMatchObject({ rules: [], problems: [expect.stringContaining(problem)] });
});
