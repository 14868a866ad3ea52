import {
  entityFields,
  facetFields,
  subjectWords,
  type EntityKind,
  type EventFilterQuery,
} from '@guardianx/contracts';
import { everything, negated, type QueryNode } from './nodes';
import { QueryError } from './query-error';
import { termFor } from './quoting';
import { nodeOf, parseAlternatives } from './syntax';
import { withoutEscapes } from './words';

/** A piece of a query that means the same wherever AND or NOT is put before or after it. */
interface Part {
  text: string;
  node: QueryNode;
}

/** A last backslash is text, and would escape whatever came after it. */
const sealed = (text: string) => (withoutEscapes(text).endsWith('\\') ? `${text}\\` : text);

/** What AND joins in a query. A query with OR at its top is one part, in brackets. */
function partsOf(query: string): Part[] {
  const alternatives = parseAlternatives(query);
  const conjuncts = alternatives.flat();
  if (alternatives.length > 1) {
    const text = sealed(query.slice(conjuncts[0]?.at, conjuncts.at(-1)?.end));
    return [{ text: `(${text})`, node: nodeOf(alternatives) }];
  }
  return conjuncts
    .filter(({ node }) => node !== everything)
    .map(({ node, at, end }) => ({ node, text: sealed(query.slice(at, end)) }));
}

const textOf = (parts: Part[]) => parts.map(({ text }) => text).join(' AND ');

const keyOf = (node: QueryNode) =>
  JSON.stringify(node, (key, value: unknown) =>
    key !== 'field' && typeof value === 'string' ? value.toLowerCase() : value,
  );

/** A broken query stays as it was typed, for its author to mend. */
function edited(query: string, addition: string, edit: (parts: Part[]) => string): string {
  try {
    return edit(partsOf(query));
  } catch (error) {
    if (error instanceof QueryError) return `${query} AND ${addition}`;
    throw error;
  }
}

/**
 * Narrows a query to the events that match a term, or with `negate` to those that do not.
 * A term that is there already is not repeated, and its opposite gives way.
 */
export function withTerm(query: string, term: string, { negate = false } = {}): string {
  const parts = partsOf(term);
  const whole = parts.length > 1 ? `(${textOf(parts)})` : textOf(parts) || '*';
  const node = nodeOf(parseAlternatives(whole));
  const added = negate ? { text: `NOT ${whole}`, node: negated(node) } : { text: whole, node };
  const [same, opposite] = [keyOf(added.node), keyOf(negated(added.node))];

  return edited(query, added.text, (present) => {
    const kept = present.filter((part) => keyOf(part.node) !== opposite);
    if (!kept.some((part) => keyOf(part.node) === same)) return textOf([...kept, added]);
    return kept.length === present.length ? query : textOf(kept);
  });
}

/** Matches what both queries do. A broken `second` comes back alone, so its error points into it. */
export function bothOf(first: string, second: string): string {
  try {
    const added = partsOf(second);
    return edited(first, second, (parts) => textOf([...parts, ...added]));
  } catch (error) {
    if (error instanceof QueryError) return second;
    throw error;
  }
}

/** Matches the events that name this user, host or address in any role. */
export const entityQuery = (kind: EntityKind, value: string): string =>
  entityFields[kind].map((field) => termFor(field, value)).join(' OR ');

/** One query that means what a filter does, its own `q` included and its time range apart. */
export function queryOfFilter(filter: Omit<EventFilterQuery, 'from' | 'to'>): string {
  const { q = '', subject } = filter;
  const terms = facetFields.flatMap((field) => {
    const value = filter[field];
    return value === undefined ? [] : termFor(field, value);
  });
  if (subject) {
    const words = subjectWords[subject].map((word) => `*${word}*`).join(' OR ');
    terms.push(`(category:(${words}) OR message:(${words}))`);
  }
  if (terms.length === 0) return q;
  const addition = terms.join(' AND ');
  return edited(q, addition, (parts) => [...parts.map(({ text }) => text), addition].join(' AND '));
}
