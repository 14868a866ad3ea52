import { eventWith } from '@guardianx/testing/events';
import { compileCondition } from './condition';

const event = eventWith({
  message: 'Failed Login for Mira from the office',
  details: { user: 'mira', device: { os: 'Linux' } },
  fields: { 'source.port': 900, bytes: '1200', roles: ['reader', 'Admin'], active: true },
});
const holds = (fieldName, operation, value, negated = false) =>
  compileCondition({ fieldName, operation, value, negated })(event);

describe('a condition', () => {
  it.each([
    ['message', 'contains', 'failed login', true],
    ['message', 'equals', 'failed login', false],
    ['message', 'startsWith', 'FAILED', true],
    ['message', 'startsWith', 'login', false],
    ['message', 'endsWith', 'OFFICE', true],
    ['message', 'regex', 'login for \\w+ FROM', true],
    ['message', 'regex', '^login', false],
    ['message', 'regex', '(', false],
    ['details.user', 'equals', 'MIRA', true],
    ['details.device.os', 'equals', 'linux', true],
    ['source.port', 'equals', '900', true],
    ['fields.source.port', 'equals', 900, true],
    ['source.port', 'lessThan', '1000', true],
    ['source.port', 'greaterThan', 900, false],
    ['bytes', 'greaterThan', '900', true],
    ['details.user', 'greaterThan', 'Lena', true],
    ['details.user', 'lessThan', 'Lena', false],
    ['roles', 'equals', 'admin', true],
    ['active', 'equals', 'true', true],
    ['details.ip', 'contains', 'undefined', false],
    ['category', 'lessThan', 'z', false],
    ['constructor', 'contains', 'function', false],
    ['details.user.length', 'equals', 4, false],
  ])('%s %s %s is %s, and the opposite when negated', (field, operation, value, expected) => {
    expect([holds(field, operation, value), holds(field, operation, value, true)]).toEqual([
      expected,
      !expected,
    ]);
  });

  it('finishes a regex that would backtrack for ever', () => {
    const matches = compileCondition({
      fieldName: 'message',
      operation: 'regex',
      value: '^(a+)+$',
    });
    expect(matches(eventWith({ message: `${'a'.repeat(5000)}!` }))).toBe(false);
  });
});
