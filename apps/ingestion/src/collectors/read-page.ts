import { limits, type CollectorSettings, type FormatChoice } from '@guardianx/contracts';
import { decodeText, isObject, parseExactly, splitRecords, type OnSkip } from '@guardianx/parsers';
import { checkLog, type Log } from '../intake/check-logs';
import type { Position } from './cursor';

type Hints = Pick<CollectorSettings, 'recordsField' | 'cursorField' | 'format'>;

export interface PageContent {
  logs: Log[];
  /** A link may be relative. */
  next: Position | undefined;
  hasMore: boolean;
}

const listFields =
  'value Records records logs events data items results entries Findings alerts hits.hits data.events data.logs data.items'.split(
    ' ',
  );

/** Where APIs put their cursors, and the parameters in which they take them back. */
const cursorFields = Object.entries({
  '@odata.nextLink': 'cursor',
  nextLink: 'cursor',
  'links.next': 'cursor',
  'paging.next': 'cursor',
  next_cursor: 'cursor',
  nextCursor: 'cursor',
  'response_metadata.next_cursor': 'cursor',
  nextPageToken: 'pageToken',
  next_page_token: 'page_token',
  NextToken: 'NextToken',
  nextToken: 'nextToken',
  next: 'cursor',
  cursor: 'cursor',
  '@odata.deltaLink': 'cursor',
});

function valueAt(record: Record<string, unknown>, path: string): unknown {
  if (Object.hasOwn(record, path)) return record[path];
  return path
    .split('.')
    .reduce<unknown>((inner, key) => (isObject(inner) ? inner[key] : undefined), record);
}

function positionIn(
  answer: Record<string, unknown>,
  named: string | undefined,
): Position | undefined {
  for (const [field, parameter] of named === undefined
    ? cursorFields
    : [[named, 'cursor'] as const]) {
    const value = valueAt(answer, field);
    const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
    // A cursor in base64 may start with a slash too, but has no question mark.
    if (text !== '')
      return /^https?:\/\/|^(\/.*)?\?/.test(text) ? { link: text } : { token: text, parameter };
  }
  return undefined;
}

/** Undefined for an object that is itself a log. */
function listIn(
  answer: Record<string, unknown>,
  { recordsField, cursorField }: Hints,
): unknown[] | undefined {
  if (recordsField !== undefined) {
    const list = valueAt(answer, recordsField) ?? (positionIn(answer, cursorField) && []);
    if (Array.isArray(list)) return list as unknown[];
    throw new Error(`The answer has no list named "${recordsField}"`);
  }
  const usual = listFields.map((field) => valueAt(answer, field)).find(Array.isArray);
  if (usual) return usual as unknown[];

  if (answer.ok === false || ((answer.error ?? answer.errors) && Object.keys(answer).length <= 2)) {
    throw new Error('The answer reports an error, and has no list of logs');
  }

  const isList = (value: unknown) => Array.isArray(value) && value.every(isObject);
  const names =
    'message' in answer ? [] : Object.keys(answer).filter((name) => isList(answer[name]));
  const [name, other] = names;
  if (other !== undefined) {
    throw new Error(
      `The answer has several lists (${names.slice(0, 5).join(', ')}). Name the one with the logs`,
    );
  }
  if (name !== undefined) return answer[name] as unknown[];
  return Object.keys(answer).length === 0 || positionIn(answer, cursorField) ? [] : undefined;
}

/** JSON is a source's default, and must not keep a CSV export from being recognised. */
export const layoutOf = (format: FormatChoice): FormatChoice =>
  format === 'json' ? 'auto' : format;

/** Cuts any text as a file's would be. */
export async function splitLogs(
  text: string,
  format: Hints['format'],
  onSkip: OnSkip,
): Promise<Log[]> {
  const logs: Log[] = [];
  for await (const records of splitRecords([text], { format: layoutOf(format), onSkip })) {
    for (const { text, header } of records) logs.push({ text, header });
    if (logs.length > limits.logsPerRequest) break;
  }
  return logs;
}

/** Finds the logs in a polled answer, and the way to the next page. */
export async function readPage(
  bytes: Uint8Array,
  linkHeader: string | undefined,
  hints: Hints,
  onSkip: OnSkip,
): Promise<PageContent> {
  const text = decodeText(bytes).trim();
  if (/^<(!doctype )?html\b/i.test(text)) throw new Error('The answer is a web page, not logs');
  const link = /<([^<>]*)>[^,<]*;\s*rel="?next\b/.exec(linkHeader ?? '')?.[1];
  const linked = link === undefined ? undefined : { link };

  const answer = text.startsWith('{') ? parseExactly(text) : undefined;
  const list = isObject(answer) ? listIn(answer, hints) : undefined;
  if (!isObject(answer) || !list) {
    return { logs: await splitLogs(text, hints.format, onSkip), next: linked, hasMore: true };
  }

  const logs = list.slice(0, limits.logsPerRequest + 1).flatMap((item, index) => {
    const log = checkLog(item);
    if (typeof log !== 'string') return log;
    onSkip(index + 1, log);
    return [];
  });
  const hasMore = (answer.has_more ?? answer.hasMore) !== false;
  return { logs, next: positionIn(answer, hints.cursorField) ?? linked, hasMore };
}
