// Logs and a few analysts for a long time. Its second half must be as quick as is asked of its first.
import { intakeKeepsUp, intakeScenario } from './lib/intake.js';
import { begin } from './lib/run.js';
import { analystsScenario, preload, searchesAreQuick, searchesFind } from './lib/search.js';
import { count, duration, optionsOf } from './lib/settings.js';

export { send } from './lib/intake.js';
export { end as teardown } from './lib/run.js';
export { search } from './lib/search.js';

const rate = count('RATE', 2000);
const analysts = count('ANALYSTS', 5);
const half = Math.ceil(duration('20m') / 2);

export const options = optionsOf({
  scenarios: {
    early: intakeScenario(rate, half),
    late: intakeScenario(rate, half, half),
    analysts: analystsScenario(analysts, 2 * half),
  },
  correct: searchesFind,
  fast: {
    ...intakeKeepsUp('early'),
    ...intakeKeepsUp('late'),
    ...searchesAreQuick,
    catch_up_duration: ['value<5000'],
  },
});

export function setup() {
  const run = begin(2 * half, analysts);
  preload(run, count('PRELOAD', 1000));
  return run;
}
