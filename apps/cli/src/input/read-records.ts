import { splitRecords, type LogRecord, type OnSkip } from '@guardianx/parsers';
import { fileError, openText, type TextOptions } from './open-text';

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
    for await (const records of splitRecords(openText(file, options), options)) {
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
