import type { Indicator } from '@guardianx/contracts';
import { isFileName, readIndicator, refang } from '@guardianx/detection';
import { splitCells, splitHeader } from '@guardianx/parsers';
import { typeNamed, type Table } from './layout';

/** An indicator, or the reason why something is none. */
export type Finding = Indicator | string;

const quoted = (text: string) => `"${text.length > 80 ? `${text.slice(0, 80)}…` : text}"`;

function readValue(text: string, type?: Indicator['type']): Finding {
  const found = readIndicator(text, type);
  return typeof found === 'string' ? found.replace(/^The value/, () => quoted(text)) : found;
}

/** MISP's `to_ids` for a value that is only context, and Defender's `Action` for a trusted one. */
const harmless = /^(?:0|false|allow(?:ed)?)$/i;

/** MISP has types in two parts, such as `domain|ip`. A file's name may hold a bar of its own. */
function readPair(text: string, typeName: string): Finding[] {
  const bar = text.lastIndexOf('|');
  const parts = bar < 0 ? [text] : [text.slice(0, bar), text.slice(bar + 1)];
  const findings = typeName.split('|').flatMap((name, at) => {
    const type = typeNamed(name);
    return type ? readValue(parts[at] ?? '', type) : [];
  });
  return findings.length > 0 ? findings : [notMatched(typeName)];
}

const notMatched = (typeName: string) =>
  `Indicators of the type ${quoted(typeName)} are not matched`;

export function readTableRow(text: string, table: Table): Finding[] {
  const cells = splitCells(text, table.delimiter);
  if (cells.slice(table.names.length).some(Boolean))
    return [
      'The row has more cells than the header. Put quotes around a cell that holds the delimiter',
    ];
  const verdict = table.verdicts.find((at) => harmless.test(cells[at]?.trim() ?? ''));
  if (verdict !== undefined)
    return [`Its ${quoted(table.names[verdict] ?? '')} says that it is not meant for detection`];

  // Without its type, the file name `setup.zip` would pass for a domain.
  const typeName = cells[table.type ?? -1];
  if (typeName?.includes('|')) return readPair(cells[table.values[0] ?? -1] ?? '', typeName);
  const type = typeName ? typeNamed(typeName) : undefined;
  if (typeName && !type) return [notMatched(typeName)];

  const values = table.values.map((at) => cells[at]?.trim() ?? '');
  const given = values.filter((value) => !/^(?:-?|n\/a|null|none)$/i.test(value));
  return given.length > 0 ? given.map((it) => readValue(it, type)) : ['The row has no indicator'];
}

const wholeUrl = /^[a-z]+:\/\/[^/\s,;|]+\/\S*$/i;
/** What a report puts before a value: a bullet, a number, or the name of its type. */
const lead =
  /^(?:(?:[-*•]|\d{1,4}[.)])\s+)?(?:(?:ip(?:v[46])?(?: address)?|domain|host(?:name)?|url|c2|hash|md5|sha-?\d+):\s+)?/i;
/** A URL may hold commas of its own, but not at its end, and hardly before another URL. */
const endOfUrl = /[,;](?=$|h(?:tt|xx)ps?\[?:)/gi;
const sinkholes = new Set(['0.0.0.0', '127.0.0.1', '::', '::1']);
const almostIndicator = /^(?:\d+\.\d+\.\d+\.\d+(?:\/\d+)?|[\da-f]{30,})$/i;
const ambiguous =
  'The line has several values, and one may be a source or a note. Put one on each line, start a note with #, or add a header that names the column "indicator"';

/** A line with no header above it: one indicator with or without a note, or several of one type. */
export function readPlainLine(line: string, delimiter: string | undefined): Finding[] {
  const note = line.search(/\s(?:#|\/\/\s)/);
  const bare = (note < 0 ? line : line.slice(0, note)).trim().replace(lead, '');
  const text = delimiter ? bare : bare.replace(endOfUrl, ' ').trim();
  if (!/[\s,;|"]/.test(text)) return [readValue(text)];
  const plain = refang(text);
  // A URL may hold commas of its own.
  if (!delimiter && wholeUrl.test(plain)) return [readValue(plain)];

  const cells = splitCells(plain, delimiter ?? splitHeader(plain).delimiter).map((cell) =>
    refang(cell)
      .split(delimiter ? /\s+/ : /[\s,;|]+/)
      .filter(Boolean),
  );
  const words = cells.flat();
  // A hosts file.
  if (words.length > 1 && sinkholes.has(words[0] ?? ''))
    return words.slice(1).map((word) => readValue(word, 'domain'));

  // A hash often comes with the name of its file.
  const findings = words.map((word) => readValue(word)).map(unlessFileName);
  const found = findings.filter((it) => typeof it !== 'string');
  const typos = findings.filter(
    (it, at) => typeof it === 'string' && almostIndicator.test(words[at] ?? ''),
  );
  if (found.length > 1) {
    const isBare = found.length + typos.length === words.length;
    return isBare && areAlike(found, delimiter !== undefined) ? findings : [ambiguous];
  }
  // In the middle of a sentence, a name is more likely who reported it.
  const isLeading = cells.some(([first = '']) => typeof readIndicator(first) !== 'string');
  if (isLeading && found.length > 0) return [...found, ...typos];
  return typos.length > 0 ? typos : [`${quoted(text)} is not an indicator, and starts with none`];
}

const unlessFileName = (finding: Finding): Finding =>
  typeof finding !== 'string' && isFileName(finding) ? 'It is the name of a file' : finding;

/** In a table, a second domain or URL is likely to be the source of the first. */
function areAlike(indicators: Indicator[], isTable: boolean): boolean {
  const types = new Set(indicators.map(({ type }) => (type === 'range' ? 'address' : type)));
  return types.size === 1 && !(isTable && (types.has('domain') || types.has('url')));
}
