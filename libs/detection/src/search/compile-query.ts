import { allOf, anyOf, compileCondition, type Predicate } from '../predicates/condition';
import { fieldReader } from '../predicates/field';
import type { Plan } from './plan';
import { parseQuery, type QueryNode } from './syntax';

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
  const root = parseQuery(text);
  const plan = planOf(root);
  return {
    matches: predicateOf(plan),
    plan,
    required: requiredBy(root),
    fields: [...new Set(fieldsOf(root))],
  };
}

function planOf(node: QueryNode): Plan {
  switch (node.kind) {
    case 'AND':
    case 'OR':
      return { kind: node.kind, parts: node.parts.map(planOf) };
    case 'NOT':
      return { kind: 'NOT', part: planOf(node.part) };
    case 'text': {
      const { value } = node;
      const parts = textFields.map((field): Plan => {
        const matches = compileCondition({ fieldName: field, operation: 'contains', value });
        return { kind: 'term', field, matches, pieces: [value.toLowerCase()] };
      });
      return { kind: 'OR', parts };
    }
    case 'equals': {
      const { field, value } = node;
      const matches = compileCondition({ fieldName: field, operation: 'equals', value });
      return { kind: 'term', field, matches, equals: value, pieces: [] };
    }
    case 'exists': {
      const read = fieldReader(node.field);
      return {
        kind: 'term',
        field: node.field,
        matches: (event) => read(event) !== undefined,
        pieces: [],
      };
    }
  }
}

function predicateOf(plan: Plan): Predicate {
  switch (plan.kind) {
    case 'AND':
      return allOf(plan.parts.map(predicateOf));
    case 'OR':
      return anyOf(plan.parts.map(predicateOf));
    case 'NOT': {
      const matches = predicateOf(plan.part);
      return (event) => !matches(event);
    }
    case 'term':
      return plan.matches;
  }
}

function requiredBy(node: QueryNode): CompiledQuery['required'] {
  switch (node.kind) {
    case 'AND':
      return node.parts.flatMap(requiredBy);
    case 'OR': {
      const [first = [], ...others] = node.parts.map(requiredBy);
      return first.filter(({ field, value }) =>
        others.every((list) => list.some((it) => it.field === field && it.value === value)),
      );
    }
    case 'equals': {
      // 022 and 22.0 match the number 22, which is stored under another spelling.
      const number = Number(node.value);
      const respelt = !Number.isNaN(number) && String(number) !== node.value;
      return respelt ? [] : [{ field: node.field, value: node.value.toLowerCase() }];
    }
    default:
      return [];
  }
}

function fieldsOf(node: QueryNode): string[] {
  if ('parts' in node) return node.parts.flatMap(fieldsOf);
  if ('part' in node) return fieldsOf(node.part);
  return 'field' in node ? [node.field] : textFields;
}
