import { chooseSplitter, showsLayout } from './choose-splitter';
import type { LogRecord, SplitOptions, Splitter } from './splitter';

/** Cuts a file's text into batches of logs, some of them empty, in constant memory. */
export async function* splitRecords(
  pieces: AsyncIterable<string> | Iterable<string>,
  { onSkip }: SplitOptions,
): AsyncGenerator<LogRecord[]> {
  let splitter: Splitter | undefined;
  let unread = '';
  for await (const piece of pieces) {
    unread += piece;
    if (!splitter && !showsLayout(unread)) continue;
    splitter ??= chooseSplitter(unread, onSkip);
    yield splitter.push(unread);
    unread = '';
  }
  splitter ??= chooseSplitter(unread, onSkip);
  yield splitter.push(unread);
  yield splitter.end();
}
