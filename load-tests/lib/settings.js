export const url = (__ENV.TARGET_URL || 'http://127.0.0.1:8080').replace(/\/$/, '');

export function count(name, usual) {
  const value = Number(__ENV[name] || usual);
  if (Number.isInteger(value) && value > 0) return value;
  throw new Error(`${name} must be a whole number above 0, and is "${__ENV[name]}"`);
}

/** In seconds. */
export function duration(usual) {
  const [, amount, unit] = /^([1-9]\d*)([smh])$/.exec(__ENV.DURATION || usual) ?? [];
  if (!amount) throw new Error(`DURATION must be like 90s, 20m or 2h, and is "${__ENV.DURATION}"`);
  return amount * { s: 1, m: 60, h: 3600 }[unit];
}

/** How long a sender keeps trying, and a run waits for what it has sent. */
export const patienceSeconds = 120;

/** `correct` holds on any machine. `fast` needs one that is large enough, and quiet. */
export const optionsOf = ({ scenarios, correct = {}, fast }) => ({
  scenarios,
  thresholds: {
    checks: ['rate==1'],
    events_accepted: ['count>0'],
    events_not_stored: ['count==0'],
    ...correct,
    ...(__ENV.TIMED !== 'false' && fast),
  },
  setupTimeout: '10m',
  teardownTimeout: '15m',
  summaryTrendStats: ['med', 'p(95)', 'p(99)', 'max'],
  // Without the URL, which would make a series of every search.
  systemTags: ['name', 'method', 'status', 'scenario', 'check', 'expected_response'],
});
