// Many analysts search while logs come in.
import { intakeKeepsUp, intakeScenario } from './lib/intake.js';
import { begin } from './lib/run.js';
import { analystsScenario, preload, searchesAreQuick, searchesFind } from './lib/search.js';
import { count, duration, optionsOf } from './lib/settings.js';

export { send } from './lib/intake.js';
export { end as teardown } from './lib/run.js';
export { search } from './lib/search.js';

const analysts = count('ANALYSTS', 200);
const seconds = duration('1m');

export const options = optionsOf({
  scenarios: {
    intake: intakeScenario(count('RATE', 2000), seconds),
    analysts: analystsScenario(analysts, seconds),
  },
  correct: searchesFind,
  fast: { ...intakeKeepsUp('intake'), ...searchesAreQuick, catch_up_duration: ['value<5000'] },
});

export function setup() {
  const run = begin(seconds, analysts);
  preload(run, count('PRELOAD', 100000));
  return run;
}
