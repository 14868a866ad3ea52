import { checkLog, type Log } from '@guardianx/collection';
import { limits, type CollectorSettings, type FormatChoice } from '@guardianx/contracts';
import { decodeText, isObject, parseExactly, splitRecords, type OnSkip } from '@guardianx/parsers';
import type { Position } from './cursor';
import { findNext, valueAt } from './find-next';

type Json = Record<string, unknown>;
type Hints = Pick<CollectorSettings, 'recordsField' | 'cursorField' | 'format'>;

export interface PageContent {
  logs: Log[];
  /** A link may be relative. */
  next: Position | undefined;
  /** Undefined where the server does not say. */
  hasMore: boolean | undefined;
}

const listFields = [
  ...'value Records records logs events data items results entries Findings alerts'.split(' '),
  ...'hits.hits data.events data.logs data.items'.split(' '),
];

const usualList = (answer: Json) =>
  listFields.map((field) => valueAt(answer, field)).find(Array.isArray) as unknown[] | undefined;

const isObjectList = (value: unknown) => Array.isArray(value) && value.every(isObject);

const reportsError = (answer: Json) =>
  answer.ok === false ||
  answer.success === false ||
  answer.status === 'error' ||
  (Boolean(answer.error ?? answer.errors) && Object.keys(answer).length <= 3);

/** Undefined for an object that is itself a log. */
function listIn(answer: Json, { recordsField, cursorField }: Hints): unknown[] | undefined {
  const list = recordsField === undefined ? usualList(answer) : valueAt(answer, recordsField);
  if (Array.isArray(list)) return list as unknown[];
  if (reportsError(answer)) throw new Error('The answer reports an error, and has no list of logs');

  // Many servers write an empty list as null, or leave it out.
  const isEmpty =
    (recordsField === undefined ? listFields : [recordsField]).some(
      (field) => valueAt(answer, field) === null,
    ) ||
    Object.keys(answer).length === 0 ||
    findNext(answer, [], cursorField).next !== undefined;
  if (recordsField !== undefined) {
    if (isEmpty && !Object.values(answer).some(isObjectList)) return [];
    throw new Error(`The answer has no list named "${recordsField}"`);
  }
  if ('message' in answer) return undefined;
  const names = Object.keys(answer).filter((name) => isObjectList(answer[name]));
  const [name, other] = names;
  if (other !== undefined) {
    throw new Error(
      `The answer has several lists (${names.slice(0, 5).join(', ')}). Name the one with the logs`,
    );
  }
  if (name !== undefined) return answer[name] as unknown[];
  return isEmpty ? [] : undefined;
}

function logsOf(list: unknown[], onSkip: OnSkip): Log[] {
  return list.slice(0, limits.logsPerRequest + 1).flatMap((item, index) => {
    const log = checkLog(item);
    if (typeof log !== 'string') return log;
    onSkip(index + 1, log);
    return [];
  });
}

/** Cuts any text as a file's would be. */
export async function splitLogs(text: string, named: FormatChoice, onSkip: OnSkip): Promise<Log[]> {
  // JSON is a source's default, and must not keep a CSV export from being recognised.
  const format = named === 'json' ? 'auto' : named;
  const logs: Log[] = [];
  for await (const records of splitRecords([text], { format, onSkip })) {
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
    return { logs: await splitLogs(text, hints.format, onSkip), next: linked, hasMore: undefined };
  }
  const { next = linked, hasMore } = findNext(answer, list, hints.cursorField);
  return { logs: logsOf(list, onSkip), next, hasMore };
}

export const isHeartbeat = (name: unknown): boolean =>
  typeof name === 'string' && /^(?:ping|pong|heartbeat|keep-?alive)$/i.test(name);

/** The logs in one message of a stream. It never throws, or the message would come again for ever. */
export async function readMessage(
  text: string,
  { recordsField, format }: Hints,
  onSkip: OnSkip,
  linesAreLogs: boolean,
): Promise<Log[]> {
  const value = parseExactly(text);
  if (text.trim() === '' || isHeartbeat(text.trim())) return [];
  if (Array.isArray(value)) return logsOf(value, onSkip);
  if (isObject(value)) {
    const isPlain = !('message' in value);
    if (isPlain && isHeartbeat(value.type) && Object.keys(value).length <= 3) return [];
    const list =
      recordsField === undefined ? isPlain && usualList(value) : valueAt(value, recordsField);
    const isList = recordsField === undefined ? isObjectList(list) : Array.isArray(list);
    return logsOf(isList ? (list as unknown[]) : [text], onSkip);
  }
  if (!linesAreLogs && !text.startsWith('{')) return logsOf([text], onSkip);
  return splitLogs(text, format, onSkip).catch(() => logsOf([text], onSkip));
}
