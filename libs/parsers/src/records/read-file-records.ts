import { decodeChunks } from './decode';
import { splitRecords } from './split-records';
import type { LogRecord, SplitOptions } from './splitter';

export interface FileReadOptions extends SplitOptions {
  /** For a file with no byte order mark. */
  encoding?: string;
  onDoubt: NonNullable<SplitOptions['onDoubt']>;
}

const notUtf8 =
  'bytes that are not UTF-8 were read as Windows-1252 (Latin-1), here and perhaps below. ' +
  'If the file has another encoding, name it';
const notDecoded = 'bytes that are not valid in the encoding became \uFFFD, here and perhaps below';

/** Streams the logs of a file in batches, none of them empty, in constant memory. */
export async function* readFileRecords(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: FileReadOptions,
): AsyncGenerator<LogRecord[]> {
  const { encoding, onDoubt } = options;
  const text = decodeChunks(chunks, encoding, (line) => onDoubt(line, notUtf8));
  let [mayBeDamaged, empty] = [encoding !== undefined, true];
  for await (const records of splitRecords(text, options)) {
    const damaged = mayBeDamaged && records.find(({ text }) => text.includes('\uFFFD'));
    if (damaged) {
      mayBeDamaged = false;
      onDoubt(damaged.line, notDecoded);
    }
    if (records.length === 0) continue;
    empty = false;
    yield records;
  }
  if (empty) onDoubt(1, 'there are no logs to read');
}
