import { chooseSplitter, showsLayout } from './choose-splitter';
import { fileError, openText, type TextOptions } from './open-text';
import type { LogRecord, OnSkip, Splitter } from './splitter';

export interface ReadOptions extends TextOptions {
  onSkip: OnSkip;
  /** Told of a log that is kept, but may not be what its writer meant. */
  onDoubt: (line: number, doubt: string) => void;
}

const notDecoded =
  'bytes that are not valid in the encoding became \uFFFD, here and perhaps below. ' +
  'If the file is not UTF-8, name its encoding, as in --encoding latin1';

/** Streams the logs of one file in batches, none of them empty, in constant memory. */
export async function* readRecords(
  file: string,
  options: ReadOptions,
): AsyncGenerator<LogRecord[]> {
  let [doubted, empty] = [false, true];
  try {
    for await (const records of split(openText(file, options), options.onSkip)) {
      const damaged = doubted ? undefined : records.find(({ text }) => text.includes('\uFFFD'));
      if (damaged) {
        doubted = true;
        options.onDoubt(damaged.line, notDecoded);
      }
      if (records.length === 0) continue;
      empty = false;
      yield records;
    }
    if (empty) options.onDoubt(1, 'there are no logs to read');
  } catch (error) {
    throw fileError(file, error);
  }
}

async function* split(pieces: AsyncIterable<string>, onSkip: OnSkip): AsyncGenerator<LogRecord[]> {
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
