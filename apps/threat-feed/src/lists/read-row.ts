import type { Indicator } from '@guardianx/contracts';
import { readIndicator, refang } from '@guardianx/detection';
import { splitCells, splitHeader } from '@guardianx/parsers';
import { typeNamed, type Table } from './layout';

/** An indicator, or the reason why something is none. */
export type Finding = Indicator | string;

const quoted = (text: string) => `"${text.length > 80 ? `${text.slice(0, 80)}…` : text}"`;

function readValue(text: string, type?: Indicator['type']): Finding {
  const found = readIndicator(text, type);
  return typeof found === 'string' ? found.replace(/^The value/, () => quoted(text)) : found;
}

export function readTableRow(text: string, table: Table): Finding[] {
  const cells = splitCells(text, table.delimiter);
  if (cells.slice(table.names.length).some(Boolean))
    return [
      'The row has more cells than the header. Put quotes around a cell that holds the delimiter',
    ];
  // Without its type, the file name `setup.zip` would pass for a domain.
  const typeName = cells[table.type ?? -1];
  const type = typeName ? typeNamed(typeName) : undefined;
  if (typeName && !type) return [`Indicators of the type ${quoted(typeName)} are not matched`];

  const values = table.values.map((at) => cells[at]?.trim() ?? '');
  const given = values.filter((value) => !/^(?:-?|n\/a|null|none)$/i.test(value));
  return given.length > 0 ? given.map((it) => readValue(it, type)) : ['The row has no indicator'];
}

const wholeUrl = /^[a-z]+:\/\/[^/\s,;|]+\/\S*$/i;
const sinkholes = new Set(['0.0.0.0', '127.0.0.1', '::', '::1']);
const almostIndicator = /^(?:\d+\.\d+\.\d+\.\d+(?:\/\d+)?|[\da-f]{30,})$/i;
const ambiguous =
  'The line has several values, and one may be a source or a note. Put one on each line, start a note with #, or add a header that names the column "indicator"';

/** A line with no header above it: one indicator with or without a note, or several of one type. */
export function readPlainLine(line: string, delimiter: string | undefined): Finding[] {
  const note = line.search(/\s(?:#|\/\/\s)/);
  const text = (note < 0 ? line : line.slice(0, note)).trim();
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

  const findings = words.map((word) => readValue(word));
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
  if (isLeading) return [...found, ...typos];
  return typos.length > 0 ? typos : [`${quoted(text)} is not an indicator, and starts with none`];
}

/** In a table, a second domain or URL is likely to be the source of the first. */
function areAlike(indicators: Indicator[], isTable: boolean): boolean {
  const types = new Set(indicators.map(({ type }) => (type === 'range' ? 'address' : type)));
  return types.size === 1 && !(isTable && (types.has('domain') || types.has('url')));
}
