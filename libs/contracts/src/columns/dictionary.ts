/** A list's distinct values, and for each item its place among them. */
interface Dictionary<T> {
  distinct: T[];
  places: number[];
}

/** Most columns repeat a few values. Each is then written, compressed, parsed and held only once. */
export type Shortened<T> = T[] | Dictionary<T>;

/** Enough to see that a column hardly repeats itself. */
const trialItems = 64;

export function shorten<T>(items: T[]): Shortened<T> {
  if (items.length < trialItems) return items;
  const placeOf = new Map<T, number>();
  const places: number[] = [];
  for (const item of items) {
    let place = placeOf.get(item);
    if (place === undefined) placeOf.set(item, (place = placeOf.size));
    if (places.push(place) === trialItems && placeOf.size > 0.9 * trialItems) return items;
  }
  return { distinct: [...placeOf.keys()], places };
}

export function restore<T>(list: Shortened<T>): T[] {
  if (Array.isArray(list)) return list;
  const { distinct, places } = list;
  return places.map((place) => distinct[place] as T);
}
