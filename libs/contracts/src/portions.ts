/** Cuts a list, in order, closing each portion with the item that takes it to `limit`. */
export function* portionsOf<T>(
  items: Iterable<T>,
  sizeOf: (item: T) => number,
  limit: number,
): Generator<T[]> {
  let portion: T[] = [];
  let size = 0;
  for (const item of items) {
    portion.push(item);
    size += sizeOf(item);
    if (size >= limit) {
      yield portion;
      [portion, size] = [[], 0];
    }
  }
  if (portion.length > 0) yield portion;
}
