import { tallyJest, tallyPlaywright } from './tally.js';

const file = (status, ...tests) => ({
  status,
  assertionResults: tests.map((test) => ({ status: test })),
});

it('counts a jest file that does not load, and a failed test only once', () => {
  const testResults = [file('passed', 'passed'), file('failed', 'failed'), file('failed')];
  const report = { numPassedTests: 1, numFailedTests: 1, testResults };
  expect(tallyJest(false, report)).toEqual({ passed: 1, failed: 2 });
});

it('counts flaky browser tests and files that do not load as failed', () => {
  const report = { stats: { expected: 4, unexpected: 1, flaky: 1 }, errors: [{}] };
  expect(tallyPlaywright(false, report)).toEqual({ passed: 4, failed: 3 });
});

it('fails a runner that crashed or wrote no report', () => {
  const clean = { numPassedTests: 3, numFailedTests: 0, testResults: [] };
  expect(tallyJest(true, clean)).toEqual({ passed: 3, failed: 0 });
  expect(tallyJest(false, clean)).toEqual({ passed: 3, failed: 1 });
  expect(tallyJest(true, undefined)).toEqual({ passed: 0, failed: 1 });
  expect(tallyPlaywright(false, undefined)).toEqual({ passed: 0, failed: 1 });
});
