import type { Scalar } from '@guardianx/contracts';
import { existsField } from './read-value';
import { isOperator } from './tokens';
import { networkShape } from './words';

const plainWord = /^[\p{L}\p{N}_@][\p{L}\p{N}_@.$-]*$/u;

const escapeWord = (text: string) => text.replace(/[\s()"\\*?<>:!=[{^]|^\/(?=\/)/g, '\\$&');

/** A field's name as a query writes it, without the colon. */
export function quoteField(field: string): string {
  const escaped = field.replace(/[^\p{L}\p{N}_@.-]/gu, '\\$&');
  // Only a log's own names can begin otherwise, and `fields.` reaches all of those.
  return /^[\p{L}_@]/u.test(field) && field !== existsField ? escaped : `fields.${escaped}`;
}

/** A value as a query writes it after a field, so that none of it is syntax. */
export function quoteValue(value: Scalar): string {
  const text = String(value);
  if (plainWord.test(text) && !isOperator(text)) return text;
  // Even in quotes this would be a network.
  if (networkShape.test(text)) return text.replace(/[:/]/g, '\\$&');
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

/** Matches the events whose field has this value, in any letter case. */
export const termFor = (field: string, value: Scalar): string =>
  `${quoteField(field)}:${quoteValue(value)}`;

/** Matches the events whose field has a value that starts with this text. */
export function prefixTerm(field: string, prefix: string): string {
  // Without the space, one letter, a colon and a backslash would be a Windows path.
  const gap = field.length === 1 && prefix.startsWith('\\') ? ' ' : '';
  return `${quoteField(field)}:${gap}${escapeWord(prefix)}*`;
}
