import type { SecurityEvent } from '@guardianx/contracts';
import type { Plan, Term } from '@guardianx/detection';
import { codedField, missing } from '../../blocks/coded-field';
import type { OpenBlock } from '../../blocks/parts';
import { fewRows } from '../../blocks/read-rows';
import { rowViewer } from '../../blocks/row-viewer';

interface Source {
  block: OpenBlock;
  viewerFor: (field: string, rowCount: number) => (row: number) => SecurityEvent;
}

const [untested, passes, fails] = [0, 1, 2];

/** Gives those of the rows that match. Both lists ascend. */
type Narrow = (rows: number[], source: Source) => number[];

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
  return (rows, source) => {
    let left = rows;
    for (const part of parts.sort((a, b) => a.kept / a.given - b.kept / b.given)) {
      if (left.length === 0) break;
      part.given += left.length;
      left = part.narrow(left, source);
      part.kept += left.length;
    }
    return left;
  };
}

function anyOf(narrows: Narrow[]): Narrow {
  return (rows, source) => {
    let unmatched = rows;
    for (const narrow of narrows) unmatched = without(unmatched, narrow(unmatched, source));
    return without(rows, unmatched);
  };
}

/** Tests each distinct value once, and only if the stored text shows that it may match. */
function matchTerm(term: Term, rows: number[], { block, viewerFor }: Source): number[] {
  const { codeAt, size, mayHold } = codedField(block, term.field);
  const likely = rows.length > fewRows ? mayHold(term.pieces) : undefined;
  if (likely?.length === 0) return [];
  const verdicts = new Uint8Array(size).fill(likely ? fails : untested);
  for (const code of likely ?? []) verdicts[code] = untested;

  const eventAt = viewerFor(term.field, Math.min(rows.length, likely?.length ?? size));
  return rows.filter((row) => {
    const code = codeAt(row);
    if (code === missing) return false;
    if (verdicts[code] === untested) verdicts[code] = term.matches(eventAt(row)) ? passes : fails;
    return verdicts[code] === passes;
  });
}

function narrowOf(plan: Plan): Narrow {
  switch (plan.kind) {
    case 'AND':
      return everyOf(plan.parts.map(narrowOf));
    case 'OR':
      return anyOf(plan.parts.map(narrowOf));
    case 'NOT': {
      const narrow = narrowOf(plan.part);
      return (rows, source) => without(rows, narrow(rows, source));
    }
    case 'term':
      return (rows, source) => matchTerm(plan, rows, source);
  }
}

/**
 * Finds a query's rows in a block, a term at a time. Once an address has left three rows, the other
 * terms read three values each, and not their whole columns.
 */
export function rowMatcher(plan: Plan): (block: OpenBlock) => number[] {
  const narrow = narrowOf(plan);
  return (block) => {
    const viewers = new Map<string, ReturnType<Source['viewerFor']>>();
    const rows: number[] = [];
    for (let row = 0; row < block.count; row++) rows.push(row);
    const viewerFor = (field: string, rowCount: number) => {
      const key = `${rowCount <= fewRows}:${field}`;
      const viewer = viewers.get(key) ?? rowViewer(block, [field], rowCount);
      viewers.set(key, viewer);
      return viewer;
    };
    return narrow(rows, { block, viewerFor });
  };
}
