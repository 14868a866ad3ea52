import { givenIn, knownSettings } from './read-settings';

/** Levenshtein's: how many characters must be added, removed or replaced. */
function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let line = 0; line < from.length; line++) {
    const row = [line + 1];
    for (let column = 0; column < to.length; column++) {
      const replaced = (above[column] ?? 0) + (from[line] === to[column] ? 0 : 1);
      row.push(Math.min(replaced, (above[column + 1] ?? 0) + 1, (row[column] ?? 0) + 1));
    }
    above = row;
  }
  return above[to.length] ?? 0;
}

function nearestTo(name: string): { known: string; distance: number } {
  return [...knownSettings.keys()]
    .map((known) => {
      // `GUARDIANX_KAFKA_TLS` is a likely slip, though it is ten characters away.
      const spellings = [known, `GUARDIANX_${known}`];
      return { known, distance: Math.min(...spellings.map((it) => editDistance(name, it))) };
    })
    .reduce((best, next) => (next.distance < best.distance ? next : best));
}

/** A warning for each variable that looks like ours, and is not. */
export function misspellingsIn(environment: NodeJS.ProcessEnv): Map<string, string> {
  const warnings = new Map<string, string>();
  for (const name of Object.keys(givenIn(environment))) {
    if (knownSettings.has(name) || !/^(GUARDIANX|KAFKA|MONGODB)_/.test(name)) continue;
    const { known, distance } = nearestTo(name);
    // Other programs have variables that start with `KAFKA_` too.
    if (name.startsWith('GUARDIANX_') || distance <= 2)
      warnings.set(name, `${name} is not a setting, and is ignored. Did you mean ${known}?`);
  }
  return warnings;
}
