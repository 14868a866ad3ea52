import type { Scalar } from '@guardianx/contracts';
import { RE2JS } from 're2js';
import {
  joined,
  noHints,
  termOf,
  valuesOf,
  type Expression,
  type Term,
} from '../matcher/expression';
import type { Predicate } from '../predicates/predicate';
import { lower } from '../predicates/values';
import type { Item } from './detection';
import type { SigmaField } from './log-sources/fields';
import { keywordField } from './log-sources/keywords';
import type { Treatment } from './modifiers';
import { anyText, patternOf } from './pattern';
import { expand } from './placeholders';
import { quoted } from './sigma-error';
import {
  comparedWith,
  inNetworks,
  likePatterns,
  likeRegexes,
  type ValuesTest,
} from './value-tests';

export interface ItemContext {
  fieldOf: (name: string) => SigmaField;
  listOf: (name: string) => string[];
  isWindows: boolean;
  /** Hears of the values as they are spelt out, and throws where they are too many. */
  count: (values: string[]) => void;
}

const asIs = (text: string) => text;

/** What one written value stands for. Any of the results will do. */
function spellOut(written: string, treatment: Treatment, context: ItemContext): string[] {
  const { type, hasPlaceholders, steps } = treatment;
  const read = type === 'text' ? patternOf : asIs;
  const readListed = type === 'regex' ? (text: string) => RE2JS.quote(text) : read;
  let values = hasPlaceholders
    ? expand(written, (name) => context.listOf(name).map(readListed), read)
    : [read(written)];
  context.count(values);
  for (const step of type === 'text' ? steps : []) {
    values = values.flatMap((value) => {
      const results = step(value);
      if (results.length > 1 || (results[0]?.length ?? 0) > value.length + 2)
        context.count(results);
      return results;
    });
  }
  return values;
}

const plainTerm = (name: string, field: SigmaField, matches: Predicate): Term => ({
  kind: 'term',
  name,
  field,
  matches,
  hints: noHints,
});

function nullTerm(name: string, field: SigmaField): Term {
  return plainTerm(
    name,
    field,
    (event) => valuesOf(field.readNarrowly(event)).length === 0 && field.absence(event).isNull,
  );
}

function existenceTerm(name: string, field: SigmaField, written: string): Expression {
  const isWanted = /^(?:true|yes)$/i.test(written);
  if (!isWanted && !/^(?:false|no)$/i.test(written)) {
    throw new Error(`"exists" takes true or false, not ${quoted(written)}`);
  }
  const exists: Predicate = (event) =>
    field.read(event) !== undefined || field.absence(event).exists;
  const part = plainTerm(name, field, exists);
  return isWanted ? part : { kind: 'NOT', part };
}

function referenceTerm(name: string, other: string, treatment: Treatment, context: ItemContext) {
  if (other === '' || /(?<!\\)[*?]/.test(other)) throw new Error(`${quoted(other)} names no field`);
  const { isOpenBefore, isOpenAfter, isCased } = treatment;
  const fold = isCased ? String : lower;
  const holds = (value: Scalar, wanted: Scalar) => {
    const [text, part] = [fold(value), fold(wanted)];
    if (isOpenBefore) return isOpenAfter ? text.includes(part) : text.endsWith(part);
    return isOpenAfter ? text.startsWith(part) : text === part;
  };
  const [field, { read }] = [context.fieldOf(name), context.fieldOf(other)];
  return plainTerm(name, field, (event) => {
    const wanted = valuesOf(read(event));
    return valuesOf(field.read(event)).some((value) => wanted.some((it) => holds(value, it)));
  });
}

function testOf(values: string[], treatment: Treatment, { isWindows }: ItemContext): ValuesTest {
  switch (treatment.type) {
    case 'regex':
      return likeRegexes(values, treatment.regexFlags);
    case 'network':
      return inNetworks(values);
    case 'number':
      return comparedWith(values, treatment);
    default:
      return likePatterns(values, treatment.isCased ?? false, isWindows);
  }
}

/** A keyword is looked for anywhere, unless a modifier says where in a value it must stand. */
function keywordTerm(values: string[], treatment: Treatment, context: ItemContext): Term {
  const { type, isOpenBefore = false, isOpenAfter = false } = treatment;
  const isAnywhere = type === 'text' && isOpenBefore === isOpenAfter;
  const patterns =
    isAnywhere && !isOpenBefore ? values.map((it) => anyText + it + anyText) : values;
  const { test, hints } = testOf(patterns, treatment, context);
  return termOf('', keywordField(isAnywhere), test, hints);
}

/** Holds when the field has any of the values. */
function anyValue({ name, treatment }: Item, values: string[], context: ItemContext): Expression {
  if (name === '') return keywordTerm(values, treatment, context);
  const field = context.fieldOf(name);
  if (treatment.type === 'existence') {
    return joined(
      'OR',
      values.map((value) => existenceTerm(name, field, value)),
    );
  }
  if (treatment.type === 'field') {
    return joined(
      'OR',
      values.map((other) => referenceTerm(name, other, treatment, context)),
    );
  }
  const { test, hints } = testOf(values, treatment, context);
  const term = termOf(name, field, test, hints);
  const takesEmpty =
    treatment.type === 'regex' ? test('') : values.some((it) => it.replaceAll(anyText, '') === '');
  if (!takesEmpty) return term;
  const wantsEmpty = values.includes('');
  const matches: Predicate = (event) => {
    if (field.read(event) !== undefined) return term.matches(event);
    const { exists, isEmpty } = field.absence(event);
    return isEmpty && (exists || wantsEmpty);
  };
  return { ...term, matches, hints: noHints };
}

/** One line of a search: a field, its modifiers and its values. */
export function compileItem(item: Item, context: ItemContext): Expression {
  const { name, treatment, values } = item;
  const spelt = values
    .filter((value) => value !== null)
    .map((value) => spellOut(value, treatment, context));
  const parts = (treatment.needsAll || spelt.length < 2 ? spelt : [spelt.flat()]).map((choices) =>
    anyValue(item, choices, context),
  );
  if (values.includes(null)) parts.push(nullTerm(name, context.fieldOf(name)));
  const part = joined(treatment.needsAll ? 'AND' : 'OR', parts);
  return treatment.isNegated ? { kind: 'NOT', part } : part;
}
