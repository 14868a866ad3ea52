import type { Hit } from '@guardianx/detection';

/** A stretch of a group's earlier hits that it still has. */
export type Run = [from: number, count: number];

/** A group's hits in terms of its earlier ones. A busy group has thousands, and gains a few. */
export type Edits = (Hit | Run)[];

/** Among hits of one time. Missing one only makes the edits longer. */
const lookAhead = 16;

/** Both lists are in time order, and a hit that has not changed is the same object in both. */
export function editsOf(before: Hit[], after: Hit[]): Edits {
  const edits: Edits = [];
  let next = 0;
  let run: Run | undefined;
  for (const hit of after) {
    if (before[next] !== hit) {
      run = undefined;
      while ((before[next]?.time ?? Infinity) < hit.time) next++;
      const skipped = before.slice(next, next + lookAhead).indexOf(hit);
      if (skipped < 0) {
        edits.push(hit);
        continue;
      }
      next += skipped;
    }
    if (run) run[1]++;
    else edits.push((run = [next, 1]));
    next++;
  }
  return edits;
}

export const isRun = (edit: Hit | Run): edit is Run => Array.isArray(edit);

export function withEdits(before: Hit[], edits: Edits): Hit[] {
  const hits: Hit[] = [];
  for (const edit of edits) {
    if (!isRun(edit)) hits.push(edit);
    else for (const hit of before.slice(edit[0], edit[0] + edit[1])) hits.push(hit);
  }
  return hits;
}
