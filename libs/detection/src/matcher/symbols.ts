/** The lower case of İ is an i and this dot, so a text may have it only once it is lowered. */
const combiningDot = '\u0307';

/** The East Asian scripts and private use: most of the table, and so most of its cost at start-up. */
const hasNoCase = (code: number) =>
  (code >= 0x2e00 && code < 0xa640) || (code >= 0xac00 && code < 0xfb00);

/** By way of the capital, so that ς and σ, or ſ and s, come to the same. */
const foldCase = (code: number) =>
  String.fromCharCode(code).toLowerCase().toUpperCase().toLowerCase().charCodeAt(0);

function symbolOf(code: number): number {
  // Such a pair may be a letter, whose cases differ in the second half.
  if (code >= 0xdc00 && code <= 0xdfff) return 127;
  const folded = hasNoCase(code) ? code : foldCase(code);
  // Other scripts share the places of the capitals and of most control characters.
  if (folded < 128) return folded < 32 ? 0 : folded;
  const place = folded % 53;
  return place < 26 ? 65 + place : place - 25;
}

let table: Uint8Array | undefined;

/** For each UTF-16 code unit, one of 128 symbols. A letter's cases share theirs. */
export const symbols = (): Uint8Array =>
  (table ??= Uint8Array.from({ length: 0x10000 }, (_, code) => symbolOf(code)));

const unitsBySymbol = new Map<string, number[]>();

/** The code units that the automaton takes for this character. */
export function unitsOfSymbol(symbol: string): number[] {
  let units = unitsBySymbol.get(symbol);
  if (!units) {
    units = [];
    const [known, wanted] = [symbols(), symbol.charCodeAt(0)];
    for (let at = known.indexOf(wanted); at >= 0; at = known.indexOf(wanted, at + 1))
      units.push(at);
    unitsBySymbol.set(symbol, units);
  }
  return units;
}

/** A text as the automaton sees it. Texts that differ only in letter case give the same. */
export function wordOf(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const [head = ''] = text.split(combiningDot);
  const known = symbols();
  return head.replace(/[^]/g, (unit) => String.fromCharCode(known[unit.charCodeAt(0)] ?? 0));
}

interface Writer {
  write(text: string, encoding: 'utf16le'): number;
}
/** Browsers load this library too, and have none. */
const { Buffer } = globalThis as { Buffer?: { from(memory: ArrayBuffer): Writer } };

/** Below this, the call to copy costs more than it spares. */
const shortestCopied = 12;
let units = new Uint16Array(0);
let writer: Writer | undefined;

/**
 * The text's code units, in an array that the next call reuses. A log's texts are held in many ways,
 * and `charCodeAt` on such a mix costs several times as much as Node's copy.
 */
export function unitsOf(text: string): Uint16Array {
  const { length } = text;
  if (length > units.length) {
    units = new Uint16Array(2 * length);
    writer = Buffer?.from(units.buffer);
  }
  if (writer && length >= shortestCopied) writer.write(text, 'utf16le');
  else for (let at = 0; at < length; at++) units[at] = text.charCodeAt(at);
  return units;
}
