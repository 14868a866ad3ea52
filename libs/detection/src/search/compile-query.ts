import { inNetwork } from '../predicates/address';
import {
  allOf,
  anyOf,
  hasField,
  not,
  onField,
  type HintedTest,
  type Predicate,
} from '../predicates/predicate';
import { inRange } from '../predicates/range';
import { equalTo } from '../predicates/values';
import { anywhere, likeWildcard } from '../predicates/wildcard';
import type { QueryNode } from './nodes';
import type { Plan, Term } from './plan';
import { parseQuery } from './syntax';

export interface CompiledQuery {
  matches: Predicate;
  plan: Plan;
  /** Equalities that every match satisfies, with the value in lower case. */
  required: { field: string; value: string }[];
  /** Every field that the query reads. */
  fields: string[];
}

const textFields = ['message', 'source'];

/** Throws a `QueryError` for a query that is not valid. */
export function compileQuery(text: string): CompiledQuery {
  const plan = planOf(parseQuery(text));
  return {
    matches: predicateOf(plan),
    plan,
    required: requiredBy(plan),
    fields: [...new Set(fieldsOf(plan))],
  };
}

function termOf(field: string, { test, pieces }: HintedTest): Term {
  return { kind: 'term', field, matches: onField(field, test), pieces };
}

function planOf(node: QueryNode): Plan {
  switch (node.kind) {
    case 'AND':
    case 'OR':
      return { kind: node.kind, parts: node.parts.map(planOf) };
    case 'NOT':
      return { kind: 'NOT', part: planOf(node.part) };
    case 'text': {
      const test = likeWildcard(anywhere(node.pattern));
      return { kind: 'OR', parts: textFields.map((field) => termOf(field, test)) };
    }
    case 'exists':
      return { kind: 'term', field: node.field, matches: hasField(node.field), pieces: [] };
    case 'equals':
      return { ...termOf(node.field, equalTo(node.value)), equals: node.value };
    case 'wildcard':
      return termOf(node.field, likeWildcard(node.pattern));
    case 'range':
      return termOf(node.field, { test: inRange(node.range), pieces: [] });
    case 'network': {
      const addresses = (inNetwork(node.value) ?? []).map((test) => termOf(node.field, test));
      // A firewall's log may hold the network itself.
      return { kind: 'OR', parts: [...addresses, planOf({ ...node, kind: 'equals' })] };
    }
  }
}

function predicateOf(plan: Plan): Predicate {
  switch (plan.kind) {
    case 'AND':
      return allOf(plan.parts.map(predicateOf));
    case 'OR':
      return anyOf(plan.parts.map(predicateOf));
    case 'NOT':
      return not(predicateOf(plan.part));
    case 'term':
      return plan.matches;
  }
}

function requiredBy(plan: Plan): CompiledQuery['required'] {
  switch (plan.kind) {
    case 'AND':
      return plan.parts.flatMap(requiredBy);
    case 'OR': {
      const [first = [], ...others] = plan.parts.map(requiredBy);
      return first.filter(({ field, value }) =>
        others.every((list) => list.some((it) => it.field === field && it.value === value)),
      );
    }
    case 'NOT':
      return [];
    case 'term':
      // An equality's one piece is its value, unless a number may be stored in another spelling.
      return plan.equals === undefined
        ? []
        : plan.pieces.map((value) => ({ field: plan.field, value }));
  }
}

function fieldsOf(plan: Plan): string[] {
  if (plan.kind === 'term') return [plan.field];
  return plan.kind === 'NOT' ? fieldsOf(plan.part) : plan.parts.flatMap(fieldsOf);
}
