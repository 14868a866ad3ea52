import type { IndicatorType } from '@guardianx/contracts';
import { readIndicator } from '@guardianx/detection';
import { emptyRow, splitCells, splitHeader } from '@guardianx/parsers';
import type { Line } from './lines';

export interface Table {
  header: Line;
  delimiter: string;
  names: string[];
  /** The columns that hold indicators, and the one that says of which type they are. */
  values: number[];
  type: number | undefined;
  /** The columns that may say that a row is not meant for detection. */
  verdicts: number[];
}

export interface Layout {
  /** Where there is a header. */
  table?: Table;
  /** Where there is none, and the lines are rows all the same. */
  delimiter?: string;
}

/** So many lines with something in them decide the layout. */
export const headLines = 100;
const longestHeader = 4096;

const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();

const valueName = /^(?:(?:indicator|ioc|observable)s?(?: value)?|value)$/;
const typeName = /^(?:(?:indicator|ioc|observable) )?type$/;

const typesByName: [RegExp, IndicatorType][] = [
  [/\b(?:md5|sha ?(?:1|256|512)|imphash|hash(?:es)?)\b/, 'hash'],
  [/\burls?\b/, 'url'],
  [/\b(?:cidr|range|subnet|netblock)s?\b/, 'range'],
  [/\b(?:ip ?(?:v[46])?s?|address(?:es)?)\b/, 'address'],
  [/\b(?:domains?|host ?(?:names?)?|fqdn)\b/, 'domain'],
];
/** As in `reference_url`, `email_address` and `ip_country`. */
const aboutSomethingElse =
  /\b(?:ref|references?|report|details?|link|info|source url|e ?mail|mac|bitcoin|pehash|ja3s?|status|count|country|type|id|age|date)\b/;

/** The type that a column's name, or a cell of the type column, stands for. */
export function typeNamed(name: string): IndicatorType | undefined {
  const words = wordsOf(name);
  if (aboutSomethingElse.test(words)) return undefined;
  return typesByName.find(([shape]) => shape.test(words))?.[1];
}

/** A spreadsheet puts quotes around a comment that has a comma, and hints at its delimiter with `sep=`. */
const comment = /^\s*(?:#|\/\/|!|"?sep=.|"#(?:[^"]|"")*"[,;|\t]*$)/;
export const isComment = (text: string, delimiter?: string): boolean =>
  comment.test(text) || (delimiter !== ';' && /^;+ /.test(text));
export const isBlank = (text: string): boolean => emptyRow.test(text);
export const isIndicator = (text: string): boolean => typeof readIndicator(text) !== 'string';

/** A column may be called `source.ip`, which has the shape of a domain. */
const isDottedName = (text: string) => /^[a-z_.]+\.(?:ip|domain|url|hash|value|type)$/i.test(text);
export const holdsIndicator = (text: string): boolean =>
  text.split(/[\s,;|"]+/).some((word) => isIndicator(word) && !isDottedName(word));

const aboutOwner = /\b(?:isp|asn?|country|org|organi[sz]ation)\b/;

/** Of the columns that are named after a type, those that only describe another are left out. */
function subjectsOf(columns: number[], names: string[]): number[] {
  const typeAt = (at: number | undefined) => typeNamed(names[at ?? -1] ?? '');
  // In a report on addresses, the domain is their provider's.
  if (typeAt(columns[0]) === 'address' && names.some((name) => aboutOwner.test(wordsOf(name))))
    return columns.filter((at) => typeAt(at) !== 'domain');
  // Harmless files share a sample's import hash, if they share its installer or its packer.
  const others = columns.filter((at) => !/imphash/i.test(names[at] ?? ''));
  return others.some((at) => typeAt(at) === 'hash') ? others : columns;
}

/** A header may be a comment, as abuse.ch writes it. */
function tableOf(header: Line): Table | undefined {
  if (holdsIndicator(header.text)) return undefined;
  const { delimiter, names } = splitHeader(header.text.replace(/^\s*#\s*/, ''));
  const where = (test: (words: string) => unknown) =>
    names
      .map(wordsOf)
      .flatMap((words, at) => (words.split(' ').length < 5 && test(words) ? at : []));
  const general = where((words) => valueName.test(words)).slice(0, 1);
  const values = general.length > 0 ? general : subjectsOf(where(typeNamed), names);
  const [type] = general.length > 0 ? where((words) => typeName.test(words)) : [];
  const verdicts = where((words) => words === 'to ids' || words === 'action');
  return values.length > 0 ? { header, delimiter, names, values, type, verdicts } : undefined;
}

/** A title, a comment or a row may name a type too. A header has indicators beneath that name. */
function isHeaderOf({ header, delimiter, names, values }: Table, rows: Line[]): boolean {
  const isCommented = isComment(header.text);
  const isClear = names.length === 1 || names.some((name) => valueName.test(wordsOf(name)));
  const above = rows.filter(({ number }) => number < header.number);
  if (isClear && !isCommented && !above.some(({ text }) => holdsIndicator(text))) return true;
  return rows.some(({ number, text }) => {
    const cells = splitCells(text, delimiter);
    const isAsWide = names.length > 1 && (!isCommented || cells.length === names.length);
    return number > header.number && isAsWide && values.some((at) => isIndicator(cells[at] ?? ''));
  });
}

const unmatchedType = /file|path|process|mutex|regist|mail|cve|yara|ja3|ssdeep/i;

/** A column called "type" may as well hold the type of threat, such as "phishing". */
function withCheckedType(table: Table, rows: Line[]): Table {
  const cells = rows.map(({ text }) => splitCells(text, table.delimiter)[table.type ?? -1] ?? '');
  const namesTypes = cells.some((cell) => typeNamed(cell) ?? unmatchedType.test(cell));
  return namesTypes ? table : { ...table, type: undefined };
}

/** The delimiter of all the rows, but perhaps a header with names that mean nothing to us. */
function sharedDelimiter(rows: Line[]): string | undefined {
  const delimiters = rows.map(({ text }) => {
    const { delimiter, names } = splitHeader(text);
    return names.length > 1 ? delimiter : undefined;
  });
  const last = delimiters.at(-1);
  const sharing = delimiters.filter((it) => it === last).length;
  return sharing >= Math.max(2, rows.length - 1) ? last : undefined;
}

export function layoutOf(head: Line[]): Layout {
  const lines = head.filter(({ text }) => !isBlank(text) && text.length <= longestHeader);
  const rows = lines.filter(({ text }) => !isComment(text));
  const tables = lines.flatMap((line) => tableOf(line) ?? []).filter((it) => isHeaderOf(it, rows));
  const filled = ({ names }: Table) => names.filter(Boolean).length;
  // A title such as "Bad IPs" also passes for the header of one column.
  const [table] = tables.sort((a, b) => filled(b) - filled(a));
  return table ? { table: withCheckedType(table, rows) } : { delimiter: sharedDelimiter(rows) };
}
