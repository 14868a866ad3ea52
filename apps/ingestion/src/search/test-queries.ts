import type { SecurityEvent } from '@guardianx/contracts';
import { fieldReader, termFor } from '@guardianx/detection';
import fc from 'fast-check';

/** Queries that are made of the events' own values, so that rare ones have matches. */
export function queriesOn(all: SecurityEvent[], fieldNames: string[]): fc.Arbitrary<string> {
  const valuesOf = (field: string) => all.flatMap((it) => fieldReader(field)(it) ?? []).map(String);
  const pick = (values: string[]) => fc.nat(1e6).map((n) => values[n % values.length] ?? 'none');
  const pieces = (field: string) =>
    pick(valuesOf(field).flatMap((it) => it.match(/\p{L}[\p{L}\d]{2,}/gu) ?? []));
  const term = fc.oneof(
    ...fieldNames.map((field) =>
      fc.oneof(
        pick([...new Set(valuesOf(field))]).map((value) => termFor(field, value)),
        pieces(field).map((piece) => `${field}:*${piece.slice(1)}*`),
        fc.constant(`${field}:*`),
      ),
    ),
    {
      weight: 6,
      arbitrary: pick([...new Set(valuesOf('message').flatMap((it) => it.split(' ')))]).map(
        (it) => `"${it.slice(1).toUpperCase()}"`,
      ),
    },
    {
      weight: 3,
      arbitrary: fc.constantFrom(
        'bast',
        'port:22.0',
        'port:>2990',
        'port:[20 TO 30]',
        'source.ip:10.0.3.0/28',
        'source.ip:2001:db8::/124',
        'severity:>=high',
      ),
    },
  );
  return fc.letrec<{ query: string }>((tie) => ({
    query: fc.oneof(
      { maxDepth: 3 },
      term,
      term,
      tie('query').map((part) => `NOT (${part})`),
      fc
        .tuple(tie('query'), fc.constantFrom('AND', 'OR', 'OR'), tie('query'))
        .map(([a, op, b]) => `(${a}) ${op} (${b})`),
    ),
  })).query;
}
