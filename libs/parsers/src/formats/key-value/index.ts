import { matchAt } from '../../match-at';
import { classify } from '../../naming/classify';
import { readPairs, type Pair } from '../../naming/read-pairs';
import type { FormatReader } from '../../reading';

const keyShape = /([A-Za-z_@][\w.@-]{0,127})=/y;
const quoted = /"([^"\\]*(?:\\.[^"\\]*)*)"|'([^']*)'(?![^\s,;])|"([^"]*)"/sy;
const unquoted = /\S*/y;
/** Some senders put only a comma or a semicolon between pairs, and never a space. */
const tight = /^[^\s,;]*([,;])[A-Za-z_][\w.-]{0,127}=/;
const spacedKey = /\s[\w.@-]{1,128}=/;
const upTo: Record<string, RegExp> = { ',': /[^,]*/y, ';': /[^;]*/y };
const gap = /[\s,;]*/y;
/** iptables writes its packets so, with flags between the pairs. */
const packet = /^IN=\S* OUT=/;
const escapes: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function unescape(key: string, value: string): string {
  if (!value.includes('\\')) return value;
  // In CORP\nina there is no line break.
  if (/user|path/i.test(key) && !/\\[\\"]/.test(value)) return value;
  // A backslash before any other letter shows a sender that does not escape, as in C:\Users\nina.
  if (/\\[^nrtu]/.test(value.replace(/\\[\\"]/g, ''))) return value.replaceAll('\\"', '"');
  return value.replace(/\\([\\"nrt])/g, (_, character: string) => escapes[character] ?? character);
}

/** The pairs, and how many words were no pair and so were added to the value before them. */
function splitPairs(text: string): { pairs: Pair[]; strays: number } {
  const pairs: Pair[] = [];
  let strays = 0;
  const delimiter = tight.exec(text)?.[1];
  const bare = (delimiter && !spacedKey.test(text) ? upTo[delimiter] : undefined) ?? unquoted;
  for (let at = 0; at < text.length; at += matchAt(gap, text, at)?.[0].length ?? 0) {
    const key = matchAt(keyShape, text, at);
    at += key?.[0].length ?? 0;
    const quote = key && matchAt(quoted, text, at);
    const written = (quote ?? matchAt(bare, text, at))?.[0] ?? '';
    at += written.length;

    const last = pairs.at(-1);
    const name = key?.[1] ?? '';
    if (quote) pairs.push([name, quote[2] ?? quote[3] ?? unescape(name, quote[1] ?? '')]);
    else if (key) pairs.push([name, written.replace(/[,;]$/, '')]);
    else if (last) last[1] += ` ${written.replace(/[,;]$/, '')}`;
    if (!key) strays++;
  }
  return { pairs, strays };
}

/** logfmt, and what Fortinet and Sophos write. Prose that merely holds some pairs is not read. */
export const readKeyValue: FormatReader = (text, context) => {
  if (!matchAt(keyShape, text, 0)) return undefined;
  const { pairs, strays } = splitPairs(text);
  const isClear = pairs.length >= 2 && strays * 4 <= pairs.length && !packet.test(text);
  if (!isClear && context.format !== 'key-value') return undefined;

  const reading = readPairs(pairs, context);
  classify(
    reading,
    String(reading.fields.logdesc ?? reading.fields.subtype ?? reading.fields.log_type ?? ''),
  );
  return reading;
};
