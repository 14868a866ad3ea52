import type { RecordName } from './field-places';
import type { LayoutPart } from './parts';

/**
 * A column holds values only for the rows that have it. This gives a row's place among those, or
 * undefined if it lacks the column. Rows mostly ascend, so the count of earlier ones is carried on.
 */
export function rankReader(
  { shapes, shapeOfRow }: LayoutPart[RecordName],
  column: number,
): (row: number) => number | undefined {
  const shapeHasIt = shapes.map((columns) => columns.includes(column));
  const hasIt = (row: number) => shapeHasIt[shapeOfRow[row] ?? 0] === true;
  let [counted, rank] = [0, 0];
  return (row) => {
    if (!hasIt(row)) return undefined;
    if (row < counted) [counted, rank] = [0, 0];
    for (; counted < row; counted++) if (hasIt(counted)) rank++;
    return rank;
  };
}
