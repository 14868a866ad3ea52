import { readIp } from '../address';
import { fieldsDirective, splitCells, splitHeader } from '../formats/csv/cells';
import { readLog } from '../formats/read-log';
import { commonNameOf } from '../naming/common-names';
import type { ParseContext } from '../reading';
import { emptyRow } from './csv-splitter';
import type { LogRecord } from './splitter';

/** The most lines of text that may stand above a header. */
const longestTitle = 10;
const nameShape = /^(?:[\p{L}_@#][^=]{0,99})?$/u;
/** What starts a log's line, and what no column is called. */
const level = /^(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL)$/;
const isValue = (cell: string) => /\d:\d\d/.test(cell) || readIp(cell) !== undefined;
const startsWithDate = /^"?\d{1,4}[./-]\d\d?[./-]\d/;
const anyContext: ParseContext = {
  source: '',
  sourceType: '',
  format: 'auto',
  receivedAt: Date.UTC(2100, 0),
  metadata: {},
};

function isLog(text: string): boolean {
  const { format, time, unread } = readLog(text.trimStart(), anyContext);
  return format !== undefined || time !== undefined || unread === undefined;
}

/** How surely a line is a header: by its own names, only with a fitting row below, or not. */
function judge(text: string, named: boolean): 'header' | 'maybe' | 'no' {
  const names = splitHeader(text).names.filter((name) => name !== '');
  const odd = names.filter((name) => !nameShape.test(name)).length;
  const known = names.filter((name) =>
    name.includes('.') ? /^[a-z_.]+$/.test(name) : commonNameOf(name),
  ).length;
  if (names.length < 2 || odd * 4 > names.length) return 'no';
  if (!named && (level.test(names[0] ?? '') || names.some(isValue))) return 'no';
  if (known >= 2) return 'header';
  return odd === 0 && (named || known > 0 || names.length > 2) ? 'maybe' : 'no';
}

/** Prose has commas too, but a space after each, and seldom the same number of them twice. */
function fits(header: string, row: string, named: boolean, titled: boolean): boolean {
  const { delimiter, names } = splitHeader(header);
  const cells = splitCells(row, delimiter);
  if (cells.length !== names.length || judge(row, named) === 'header') return false;
  if (named || judge(header, named) === 'header') return true;
  if (header.includes(', ')) return false;
  return titled ? startsWithDate.test(row) : cells.some((cell) => /^\d/.test(cell));
}

/**
 * Looks for the header of a table among a file's first lines. It goes by no more lines than it
 * needs, so the answer does not depend on how many have arrived. Undefined asks for more.
 */
export function findHeader(
  lines: string[],
  named: boolean,
): { header?: LogRecord; seen: number; guessed?: boolean } | undefined {
  let candidate: LogRecord | undefined;
  let titles = 0;
  for (const [index, text] of lines.entries()) {
    if (emptyRow.test(text)) continue;
    const seen = index + 1;
    if (fieldsDirective.test(text)) return { header: { text, line: seen }, seen };
    if (candidate && fits(candidate.text, text, named, isTitled(lines, candidate.line - 1))) {
      return {
        header: candidate,
        seen,
        guessed: !named && judge(candidate.text, named) !== 'header',
      };
    }
    if ((!named && isLog(text)) || titles++ > longestTitle) return { seen };
    const verdict = judge(text, named);
    if (verdict === 'header' && (named || !text.includes(', '))) {
      return { header: { text, line: seen }, seen };
    }
    candidate = verdict === 'no' ? undefined : { text, line: seen };
  }
  return undefined;
}

/** Excel's `sep=;`, PowerShell's `#TYPE` and the like are no title. */
const directive = /^(?:"?sep=.|#TYPE |#[A-Z][\w -]*: |#[a-z_]+(?:\t| \\x))/;

export const isTitled = (lines: string[], headerIndex: number): boolean =>
  lines.slice(0, headerIndex).some((text) => !emptyRow.test(text) && !directive.test(text));
