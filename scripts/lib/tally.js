/** @typedef {{ passed: number, failed: number }} Tally */

/**
 * @typedef {object} JestReport
 * @property {number} numPassedTests
 * @property {number} numFailedTests
 * @property {{ status: string, assertionResults: { status: string }[] }[]} testResults
 */

/**
 * @typedef {object} PlaywrightReport
 * @property {{ expected: number, unexpected: number, flaky: number }} stats
 * @property {unknown[]} errors
 */

/**
 * A runner that fails has failed at least once, whatever its report says.
 * @param {boolean} ok
 * @param {Tally} [tally]
 * @returns {Tally}
 */
function settle(ok, { passed, failed } = { passed: 0, failed: 1 }) {
  return { passed, failed: ok ? failed : Math.max(failed, 1) };
}

/**
 * @param {boolean} ok
 * @param {JestReport | undefined} report
 */
export function tallyJest(ok, report) {
  if (!report) return settle(ok);
  // A file that does not load has no failed test to count.
  const broken = report.testResults.filter(
    (file) =>
      file.status === 'failed' && !file.assertionResults.some(({ status }) => status === 'failed'),
  );
  return settle(ok, {
    passed: report.numPassedTests,
    failed: report.numFailedTests + broken.length,
  });
}

/**
 * @param {boolean} ok
 * @param {PlaywrightReport | undefined} report
 */
export function tallyPlaywright(ok, report) {
  if (!report) return settle(ok);
  const { expected, unexpected, flaky } = report.stats;
  return settle(ok, { passed: expected, failed: unexpected + flaky + report.errors.length });
}
