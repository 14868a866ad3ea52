import { allOf, anyOf, compileCondition, type Predicate } from '../predicates/condition';
import { fieldReader } from '../predicates/field';
import { parseQuery, type QueryNode } from './syntax';

export interface CompiledQuery {
  matches: Predicate;
  /** Equalities that every match satisfies, with the value in lower case. */
  required: { field: string; value: string }[];
  /** Every field that the query reads. */
  fields: string[];
}

const textFields = ['message', 'source'];

/** Throws a `QueryError` for a query that is not valid. */
export function compileQuery(text: string): CompiledQuery {
  const root = parseQuery(text);
  return {
    matches: predicateOf(root),
    required: requiredBy(root),
    fields: [...new Set(fieldsOf(root))],
  };
}

function predicateOf(node: QueryNode): Predicate {
  switch (node.kind) {
    case 'AND':
      return allOf(node.parts.map(predicateOf));
    case 'OR':
      return anyOf(node.parts.map(predicateOf));
    case 'NOT': {
      const matches = predicateOf(node.part);
      return (event) => !matches(event);
    }
    case 'text':
      return anyOf(
        textFields.map((fieldName) =>
          compileCondition({ fieldName, operation: 'contains', value: node.value }),
        ),
      );
    case 'equals':
      return compileCondition({ fieldName: node.field, operation: 'equals', value: node.value });
    case 'exists': {
      const read = fieldReader(node.field);
      return (event) => read(event) !== undefined;
    }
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
