import type { Expression } from './expression';
import { LiteralIndex, noOwner } from './literal-index';

/** An index, and for each of its expressions the number that a matcher knows it by. */
export interface OwnedIndex {
  index: LiteralIndex;
  owners: Int32Array;
}

type Owned = [owner: number, expression: Expression];

/** An index is built afresh once more than this share of its expressions have come or gone. */
const mostChanged = 1 / 16;

const indexOf = (wanted: Owned[]): OwnedIndex => ({
  index: new LiteralIndex(wanted.map(([, expression]) => expression)),
  owners: Int32Array.from(wanted, ([owner]) => owner),
});

/** The earlier index, and a small one for what it lacks. Undefined where too much has changed. */
function patched(index: LiteralIndex, wanted: Owned[]): OwnedIndex[] | undefined {
  // A rule that also feeds a correlation is there twice.
  const places = new Map<Expression, number[]>();
  index.expressions.forEach((expression, place) => {
    if (places.get(expression)?.push(place) === undefined) places.set(expression, [place]);
  });
  const owners = new Int32Array(index.expressions.length).fill(noOwner);
  const added = wanted.filter(([owner, expression]) => {
    const place = places.get(expression)?.pop();
    if (place !== undefined) owners[place] = owner;
    return place === undefined;
  });
  const gone = owners.length - (wanted.length - added.length);
  if (added.length + gone > mostChanged * owners.length) return undefined;
  return added.length > 0 ? [{ index, owners }, indexOf(added)] : [{ index, owners }];
}

/** Hands indexes on from one matcher to the next, so that changing a rule does not index them all. */
export class IndexShelf {
  private readonly latest = new WeakMap<object, LiteralIndex>();

  /** `key` stands for the events that the indexes are to meet. */
  indexesFor(key: object, wanted: Owned[]): OwnedIndex[] {
    const earlier = this.latest.get(key);
    const indexes = (earlier && patched(earlier, wanted)) ?? [indexOf(wanted)];
    this.keep(key, indexes);
    return indexes;
  }

  keep(key: object, [main]: OwnedIndex[]): void {
    if (main) this.latest.set(key, main.index);
  }
}
