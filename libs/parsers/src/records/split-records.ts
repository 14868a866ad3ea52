import { chooseSplitter, headLength } from './choose-splitter';
import { LineSplitter, padding } from './line-splitter';
import type { LogRecord, SplitOptions, Splitter } from './splitter';

/** Cuts a file's text into batches of logs, some of them empty, in constant memory. */
export async function* splitRecords(
  pieces: AsyncIterable<string> | Iterable<string>,
  options: SplitOptions,
): AsyncGenerator<LogRecord[]> {
  let splitter: Splitter | undefined;
  let unread = '';
  for await (const piece of pieces) {
    unread += !splitter && unread === '' ? piece.replace(padding, '') : piece;
    if (!splitter && (piece.includes('\n') || unread.length >= headLength)) {
      splitter = chooseSplitter(unread, false, options);
    }
    if (!splitter) continue;
    yield splitter.push(unread);
    unread = '';
  }
  splitter ??= chooseSplitter(unread, true, options) ?? new LineSplitter('\n', options);
  yield splitter.push(unread);
  yield splitter.end();
}
