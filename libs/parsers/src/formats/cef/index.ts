import type { Fields } from '@guardianx/contracts';
import { LRUCache } from 'lru-cache';
import { classify, severityOfScore } from '../../naming/classify';
import { readPairs, type Pair } from '../../naming/read-pairs';
import type { FormatReader } from '../../reading';
import { splitAtKeys, unescapeValue } from './extension';
import { setObserver, splitHeader } from './header';
import { cefKeys } from './keys';

const start = /^CEF: ?(\d(?:\.\d)?)\|/;
const startsWithKey = /^\s*[\w.]+=/;
/** What an unescaped pipe in the name pushes out of the header, ending in the severity. */
const overflow = /^([^=]*\|)?(\d\d?|unknown|low|medium|high|very-high)\|/i;

/** `CEF:0|vendor|product|version|class|name|severity|key=value …` */
export const readCef: FormatReader = (text, context) => {
  const version = text.startsWith('CEF:') ? start.exec(text) : null;
  if (!version) return undefined;
  const [header, afterName] = splitHeader(text, version[0].length, 5);
  if (header.length < 5) return undefined;
  const [name, severity, extension] = takeSeverity(header[4] ?? '', afterName);

  const pairs = splitAtKeys(extension).map(([key, value]): Pair => [
    key,
    unescapeValue(key, value),
  ]);
  const reading = readPairs(pairs, context, cefKeys);
  const { fields } = reading;
  setObserver(fields, header);
  setLabels(fields, pairs);
  fields['cef.version'] = version[1] ?? '';
  if (name) fields['cef.name'] = name;
  if (severity) fields['cef.severity'] = severity;
  reading.message ||= name;
  reading.severity = severityOfScore(severity) ?? reading.severity;
  classify(reading, name);
  return reading;
};

function takeSeverity(
  name: string,
  text: string,
): [name: string, severity: string, extension: string] {
  if (startsWithKey.test(text)) return [name, '', text];
  const [[severity = ''], extension] = splitHeader(text, 0, 1);
  const [more, middle = '', real] = overflow.exec(extension) ?? [];
  if (more === undefined || real === undefined) return [name, severity, extension];
  return [`${name}|${severity}|${middle}`.slice(0, -1), real, extension.slice(more.length)];
}

const labelFields = new LRUCache<string, string>({
  max: 1000,
  memoMethod: (label) =>
    `labels.${label
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, '_')}`,
});

/** `cs1Label=Rule Name` makes `cs1` the field `labels.rule_name` too. */
function setLabels(fields: Fields, pairs: Pair[]): void {
  // One label for a value, or a short record could repeat a long one thousands of times.
  const labelled = new Set<string>();
  for (const [key, label] of pairs) {
    if (!key.endsWith('Label') || label === '') continue;
    const slot = key.slice(0, -'Label'.length);
    const value = Object.hasOwn(fields, slot) ? fields[slot] : undefined;
    if (typeof value !== 'string' || labelled.has(slot)) continue;
    labelled.add(slot);
    fields[labelFields.memo(label.slice(0, 64))] = value;
  }
}
