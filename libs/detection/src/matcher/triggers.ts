import type { Expression, Field, Term } from './expression';
import { wordOf } from './symbols';

/** Holds when any of the words is in its field. */
export type Clause = { field: Field; words: string[] }[];
/** Holds when all of its clauses do, and so always where it has none. */
export type Trigger = Clause[];

/** More clauses spare few more tests, and each costs something whenever one of its words is seen. */
const mostClauses = 4;
/** The end of a long text tells as much as the whole, and takes less memory. */
const longestWord = 24;

/** Short words, and many words, are more likely to be met by chance. */
function chanceOf(clause: Clause): number {
  let chance = 0;
  for (const { words } of clause) for (const { length } of words) chance += 1 / length ** 3;
  return chance;
}

function bestOf(clauses: Clause[]): Trigger {
  // Searching the whole event costs more than it spares, where a single field can be searched.
  const narrow = clauses.filter((clause) => clause.every(({ field }) => !field.members));
  return (narrow.length > 0 ? narrow : clauses)
    .map((clause) => ({ clause, chance: chanceOf(clause) }))
    .sort((a, b) => a.chance - b.chance)
    .slice(0, mostClauses)
    .map(({ clause }) => clause);
}

/** Whichever way holds, so does its first clause, and its second or, for want of one, its last. */
function sharedBy<Item>(ways: Item[][]): Item[][] {
  if (ways.some((way) => way.length === 0)) return [];
  const longest = ways.reduce((length, way) => Math.max(length, way.length), 1);
  return Array.from({ length: Math.min(longest, mostClauses) }, (_, place) =>
    ways.map((way) => way[Math.min(place, way.length - 1)] as Item),
  );
}

function triggerOfTerm({ field, hints }: Term): Trigger {
  const ways = hints().map((texts) =>
    texts
      .map((text) => wordOf(text.slice(-longestWord)))
      .filter(Boolean)
      .sort((a, b) => b.length - a.length),
  );
  return sharedBy(ways).map((words) => [{ field, words }]);
}

function triggerOf(expression: Expression): Trigger {
  switch (expression.kind) {
    case 'term':
      return triggerOfTerm(expression);
    case 'NOT':
      return [];
    case 'AND':
      return bestOf(expression.parts.flatMap(triggerOf));
    case 'OR':
      return sharedBy(expression.parts.map(triggerOf)).map((clauses) => clauses.flat());
  }
}

/** One of these holds for every event that the expression matches. */
export function triggersOf(expression: Expression): Trigger[] {
  if (expression.kind === 'OR') return expression.parts.flatMap(triggersOf);
  if (expression.kind === 'AND') {
    // The usual `1 of selection_* and not filter` keeps its alternatives apart.
    const [only, ...others] = expression.parts.filter(({ kind }) => kind !== 'NOT');
    if (only && others.length === 0) return triggersOf(only);
  }
  return [triggerOf(expression)];
}
