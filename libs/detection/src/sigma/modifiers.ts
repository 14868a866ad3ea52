import { base64Offsets, utf16, utf8 } from './encodings';
import { anyText, special, spellingsOf, withAnyDashes } from './pattern';
import { quoted } from './sigma-error';
import { timeParts, type TimePart } from './time-parts';

export type Comparison = 'lt' | 'lte' | 'gt' | 'gte';
export type ValueType = 'text' | 'regex' | 'network' | 'number' | 'field' | 'existence';

/** What the modifiers after a field's name ask for. */
export interface Treatment {
  type: ValueType;
  /** Each turns one pattern into one or more, in the order written. */
  steps: ((pattern: string) => string[])[];
  /** An encoding has turned the text into bytes. */
  isBytes?: boolean;
  /** Whether anything may stand before the value, and after it. */
  isOpenBefore?: boolean;
  isOpenAfter?: boolean;
  needsAll?: boolean;
  isNegated?: boolean;
  isCased?: boolean;
  hasPlaceholders?: boolean;
  regexFlags: string;
  comparison?: Comparison;
  timePart?: TimePart;
}

interface Modifier {
  /** The types of value that it can follow. `plain` is a text that nothing has changed yet. */
  after: readonly (ValueType | 'plain')[];
  apply: (treatment: Treatment) => void;
}

const anyType = ['text', 'regex', 'network', 'number', 'field'] as const;

const setting = (after: Modifier['after'], change: Partial<Treatment>): Modifier => ({
  after,
  apply: (treatment) => void Object.assign(treatment, change),
});

const open = (before: boolean, after: boolean): Modifier => ({
  after: ['text', 'regex', 'field'],
  apply(treatment) {
    treatment.isOpenBefore ||= before;
    treatment.isOpenAfter ||= after;
    treatment.steps.push((pattern) => [(before ? anyText : '') + pattern + (after ? anyText : '')]);
  },
});

const base64 = (encode: (bytes: string) => string[]): Modifier => ({
  after: ['text'],
  apply(treatment) {
    const { isBytes } = treatment;
    treatment.isBytes = false;
    treatment.steps.push((pattern) =>
      spellingsOf(pattern).flatMap((text) => {
        if (!special.test(text)) return encode(isBytes ? text : utf8(text));
        throw new Error('Base64 cannot encode a wildcard. Write "contains" after it, or escape it');
      }),
    );
  },
});

const wide = (order: 'little' | 'big', mark = ''): Modifier => ({
  after: ['text'],
  apply(treatment) {
    treatment.isBytes = true;
    treatment.steps.push((pattern) => utf16(mark + pattern, order));
  },
});

const flag = (letter: string): Modifier => ({
  after: ['regex'],
  apply: (treatment) => void (treatment.regexFlags += letter),
});

const comparison = (name: Comparison): Modifier => ({
  after: ['plain', 'number'],
  apply(treatment) {
    if (treatment.comparison) throw new Error('give each comparison a line of its own');
    treatment.type = 'number';
    treatment.comparison = name;
  },
});

const modifiers = new Map<string, Modifier>(
  Object.entries({
    all: setting(anyType, { needsAll: true }),
    neq: setting(anyType, { isNegated: true }),
    cased: setting(['text', 'field', 'regex'], { isCased: true }),
    expand: setting(anyType, { hasPlaceholders: true }),
    contains: open(true, true),
    startswith: open(false, true),
    endswith: open(true, false),
    windash: {
      after: ['text'],
      apply: ({ steps }) => void steps.push((pattern) => [withAnyDashes(pattern)]),
    },
    base64: base64((bytes) => [btoa(bytes)]),
    // A single byte leaves nothing of its own at one of the offsets, which would match any text.
    base64offset: base64((bytes) => base64Offsets(bytes).filter(Boolean)),
    wide: wide('little'),
    utf16le: wide('little'),
    utf16be: wide('big'),
    utf16: wide('little', '\uFEFF'),
    re: setting(['plain'], { type: 'regex' }),
    i: flag('i'),
    ignorecase: flag('i'),
    m: flag('m'),
    multiline: flag('m'),
    s: flag('s'),
    dotall: flag('s'),
    cidr: setting(['plain'], { type: 'network' }),
    fieldref: setting(['plain'], { type: 'field' }),
    exists: setting(['plain'], { type: 'existence' }),
    lt: comparison('lt'),
    lte: comparison('lte'),
    gt: comparison('gt'),
    gte: comparison('gte'),
    ...Object.fromEntries(
      Object.keys(timeParts).map((part) => [
        part,
        setting(['plain', 'number'], { type: 'number', timePart: part as TimePart }),
      ]),
    ),
  } satisfies Record<string, Modifier>),
);

/** Each encoding multiplies a value's length, or the number of values. */
const mostModifiers = 8;

export function treatmentOf(names: string[]): Treatment {
  if (names.length > mostModifiers) throw new Error(`use up to ${mostModifiers} modifiers`);
  const treatment: Treatment = { type: 'text', steps: [], regexFlags: '' };
  names.forEach((name, place) => {
    const modifier = modifiers.get(name);
    if (!modifier) throw new Error(`there is no modifier ${quoted(name)}`);
    const isPlain = treatment.type === 'text' && treatment.steps.length === 0;
    if (!modifier.after.some((type) => type === treatment.type || (type === 'plain' && isPlain))) {
      const earlier = names.slice(0, place).join('|');
      throw new Error(`"${name}" ${earlier ? `cannot follow "${earlier}"` : 'must follow "re"'}`);
    }
    modifier.apply(treatment);
  });
  return treatment;
}
