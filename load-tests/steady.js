// Logs at a constant rate.
import { intakeKeepsUp, intakeScenario } from './lib/intake.js';
import { begin } from './lib/run.js';
import { count, duration, optionsOf } from './lib/settings.js';

export { send } from './lib/intake.js';
export { end as teardown } from './lib/run.js';

const seconds = duration('1m');

export const options = optionsOf({
  scenarios: { steady: intakeScenario(count('RATE', 10000), seconds) },
  fast: { ...intakeKeepsUp('steady'), catch_up_duration: ['value<5000'] },
});

export const setup = () => begin(seconds);
