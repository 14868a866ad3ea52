import type { Range } from '../predicates/range';
import type { Wildcard } from '../predicates/wildcard';

/** A parsed query. It is plain data, the same for two ways of writing one thing. */
export type QueryNode =
  | { kind: 'AND' | 'OR'; parts: QueryNode[] }
  | { kind: 'NOT'; part: QueryNode }
  | { kind: 'text'; pattern: Wildcard }
  | { kind: 'exists'; field: string }
  | { kind: 'equals'; field: string; value: string }
  | { kind: 'wildcard'; field: string; pattern: Wildcard }
  | { kind: 'network'; field: string; value: string }
  | { kind: 'range'; field: string; range: Range };

export const everything: QueryNode = { kind: 'AND', parts: [] };

export function joined(kind: 'AND' | 'OR', parts: QueryNode[]): QueryNode {
  const [only] = parts;
  return only && parts.length === 1 ? only : { kind, parts };
}

export const negated = (part: QueryNode): QueryNode =>
  part.kind === 'NOT' ? part.part : { kind: 'NOT', part };
