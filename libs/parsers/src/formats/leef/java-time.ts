import { readTime, type Clock } from '../../time/read-time';
import { monthNames } from '../../time/written';

const tokens = /'([^']*)'|([A-Za-z])\2*|[^]/g;
const word = /\p{L}+/uy;
const zone = /(?:GMT|UTC)?[+-]\d\d?(?::?\d\d)?|[A-Z]+/y;
const number = /\d+/y;

function matchAt(shape: RegExp, text: string, at: number): string | undefined {
  shape.lastIndex = at;
  return shape.exec(text)?.[0];
}

/** Takes a text apart by a pattern of Java's `SimpleDateFormat`, into a value for each letter. */
function partsOf(text: string, pattern: string): Partial<Record<string, string>> | undefined {
  const parts: Record<string, string> = {};
  let at = 0;
  for (const { 0: token, 1: quoted, 2: letter, index } of pattern.matchAll(tokens)) {
    let value: string | undefined = quoted ?? token;
    if (letter === undefined) value = text.startsWith(value, at) ? value : undefined;
    else if ('zZX'.includes(letter)) value = matchAt(zone, text, at);
    else if ('Ea'.includes(letter) || token.startsWith('MMM')) value = matchAt(word, text, at);
    else {
      // A number that runs into the next one has as many digits as letters.
      const runsOn = /[ydMHhmsS]/.test(pattern.charAt(index + token.length));
      value = matchAt(number, text, at)?.slice(0, runsOn ? token.length : undefined);
    }
    if (value === undefined) return undefined;
    if (letter !== undefined) parts['ZX'.includes(letter) ? 'z' : letter] = value;
    at += value.length;
  }
  return at === text.length ? parts : undefined;
}

/** Reads a time by the sender's pattern, or by its shape where it does not follow the pattern. */
export function readJavaTime(
  text: string,
  pattern: string | undefined,
  clock: Clock,
): number | undefined {
  const parts =
    pattern && pattern.length <= 64 && text.length <= 64 ? partsOf(text, pattern) : undefined;
  if (!parts?.d || !parts.M) return readTime(text, clock);
  const {
    d,
    M,
    y = parts.Y,
    H = parts.h ?? '0',
    m = '0',
    s = '0',
    S = '0',
    a = '',
    z = '',
  } = parts;
  const month = /^\d/.test(M) ? (monthNames[Number(M) - 1] ?? '') : M;
  const time = `${H}:${m.padStart(2, '0')}:${s.padStart(2, '0')}.${S.padStart(3, '0')}`;
  return readTime(`${d} ${month} ${y ?? ''} ${time} ${a} ${z}`, clock);
}
