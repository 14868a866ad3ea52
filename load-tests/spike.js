// Ten times the usual rate for a fifth of the run. Intake may tell senders to wait, but must recover.
import { intakeKeepsUp, intakeScenario } from './lib/intake.js';
import { begin } from './lib/run.js';
import { count, duration, optionsOf } from './lib/settings.js';

export { send } from './lib/intake.js';
export { end as teardown } from './lib/run.js';

const rate = count('RATE', 4000);
const fifth = Math.ceil(duration('100s') / 5);

export const options = optionsOf({
  scenarios: {
    before: intakeScenario(rate, fifth),
    spike: intakeScenario(10 * rate, fifth, fifth),
    easing: intakeScenario(rate, fifth, 2 * fifth),
    after: intakeScenario(rate, 2 * fifth, 3 * fifth),
  },
  fast: {
    ...intakeKeepsUp('before'),
    ...intakeKeepsUp('after'),
    'intake_duration{scenario:spike}': ['p(99)<5000'],
    'dropped_iterations{scenario:spike}': ['count==0'],
    catch_up_duration: ['value<5000'],
  },
});

export const setup = () => begin(5 * fifth);
