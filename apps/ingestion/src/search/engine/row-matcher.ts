import type { SecurityEvent } from '@guardianx/contracts';
import type { Plan } from '@guardianx/detection';
import type { OpenBlock } from '../../blocks/parts';
import { fewRows } from '../../blocks/read-rows';
import { rowViewer } from '../../blocks/row-viewer';

type ViewerFor = (field: string, rowCount: number) => (row: number) => SecurityEvent;

/** Gives those of the rows that match. Both lists ascend. */
type Narrow = (rows: number[], viewerFor: ViewerFor) => number[];

function without(rows: number[], some: number[]): number[] {
  if (some.length === 0) return rows;
  let next = 0;
  return rows.filter((row) => {
    if (row !== some[next]) return true;
    next++;
    return false;
  });
}

/** Learns from block to block which part leaves the fewest rows, and starts with that. */
function everyOf(narrows: Narrow[]): Narrow {
  const parts = narrows.map((narrow) => ({ narrow, given: 1, kept: 0 }));
  return (rows, viewerFor) => {
    let left = rows;
    for (const part of parts.sort((a, b) => a.kept / a.given - b.kept / b.given)) {
      if (left.length === 0) break;
      part.given += left.length;
      left = part.narrow(left, viewerFor);
      part.kept += left.length;
    }
    return left;
  };
}

function anyOf(narrows: Narrow[]): Narrow {
  return (rows, viewerFor) => {
    let unmatched = rows;
    for (const narrow of narrows) unmatched = without(unmatched, narrow(unmatched, viewerFor));
    return without(rows, unmatched);
  };
}

function narrowOf(plan: Plan): Narrow {
  switch (plan.kind) {
    case 'AND':
      return everyOf(plan.parts.map(narrowOf));
    case 'OR':
      return anyOf(plan.parts.map(narrowOf));
    case 'NOT': {
      const narrow = narrowOf(plan.part);
      return (rows, viewerFor) => without(rows, narrow(rows, viewerFor));
    }
    case 'term':
      return (rows, viewerFor) => {
        const eventAt = viewerFor(plan.field, rows.length);
        return rows.filter((row) => plan.matches(eventAt(row)));
      };
  }
}

/**
 * Finds a query's rows in a block, a term at a time. Once an address has left three rows, the other
 * terms read three values each, and not their whole columns.
 */
export function rowMatcher(plan: Plan): (block: OpenBlock) => number[] {
  const narrow = narrowOf(plan);
  return (block) => {
    const viewers = new Map<string, ReturnType<ViewerFor>>();
    const rows: number[] = [];
    for (let row = 0; row < block.count; row++) rows.push(row);
    return narrow(rows, (field, rowCount) => {
      const key = `${rowCount <= fewRows}:${field}`;
      const viewer = viewers.get(key) ?? rowViewer(block, [field], rowCount);
      viewers.set(key, viewer);
      return viewer;
    });
  };
}
