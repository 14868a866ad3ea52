import { tooLongReason, type Log, type Rejection } from '@guardianx/collection';
import { limits } from '@guardianx/contracts';
import { isObject, isTooLong, parseExactly } from '@guardianx/parsers';
import { BadRequestException } from '@nestjs/common';
import { hash } from 'node:crypto';
import { checkCount } from '../../intake/http-intake.service';

export interface BulkItem {
  action: string;
  item: Log | string;
}

const actions = ['index', 'create', 'update', 'delete'];

const textOf = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;

/** The document is kept as it was written, so that no large number in it is rounded. */
export function documentLog(text: string, index: string | undefined, id?: string): Log | string {
  if (isTooLong(text)) return tooLongReason;
  if (!isObject(parseExactly(text))) return 'The document is not a JSON object';
  // A shipper gives ids so that its retries are stored once. A changed document is a new event.
  const identity = id && hash('sha256', JSON.stringify([index, id, text]), 'base64url');
  const fields = index === undefined ? undefined : { 'elasticsearch.index': index };
  return { text, isObject: true, wrapper: { fields, identity } };
}

function* linesOf(body: string): Generator<{ text: string; line: number }, undefined> {
  for (let [at, line] = [0, 1]; at < body.length; line++) {
    const found = body.indexOf('\n', at);
    const end = found === -1 ? body.length : found;
    const text = body.slice(at, end).trim();
    if (text !== '') yield { text, line };
    at = end + 1;
  }
}

/** A bad document fails alone. A bad action fails the request, since the lines no longer pair up. */
export function readBulk(body: string, defaultIndex: string | undefined): BulkItem[] {
  const items: BulkItem[] = [];
  const lines = linesOf(body);
  for (const { text, line } of lines) {
    const parsed = text.length > limits.logBytes ? undefined : parseExactly(text);
    const [action = '', target] = (isObject(parsed) ? Object.entries(parsed)[0] : undefined) ?? [];
    if (!actions.includes(action) || !isObject(target)) {
      throw new BadRequestException(
        `Malformed action/metadata line [${line}]: expected one of ${actions.join(', ')}`,
      );
    }
    const document = action === 'delete' ? '' : lines.next().value?.text;
    if (document === undefined)
      throw new BadRequestException(`The action on line [${line}] has no document`);

    const item =
      action === 'index' || action === 'create'
        ? documentLog(document, textOf(target._index) ?? defaultIndex, textOf(target._id))
        : 'Events cannot be changed or deleted';
    checkCount(items.push({ action, item }));
  }
  if (items.length === 0) throw new BadRequestException('The request body is required');
  return items;
}

/** Items are tiny, because Fluent Bit reads only 512 KiB of an answer. */
export function bulkAnswer(items: BulkItem[], rejected: Rejection[], took: number): object {
  const reasons = new Map(rejected.map(({ index, reason }) => [index, reason]));
  return {
    took,
    errors: rejected.length > 0,
    items: items.map(({ action }, index) => {
      const reason = reasons.get(index);
      const error = { type: 'document_parsing_exception', reason };
      return { [action]: reason === undefined ? { status: 201 } : { status: 400, error } };
    }),
  };
}
