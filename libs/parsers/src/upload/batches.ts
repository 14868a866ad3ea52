import type { LogRecord } from '../records/splitter';

const mostLogs = 10_000;
/** In JSON a character takes at most six bytes, so a request stays within the server's limit. */
const mostCharacters = 1024 * 1024;

/**
 * Cuts what has been read into requests, each with one `header` and at least one log. It never
 * waits for more, so a live stream stays live.
 */
export async function* batchesOf(read: AsyncIterable<LogRecord[]>): AsyncGenerator<LogRecord[]> {
  for await (const records of read) {
    let batch: LogRecord[] = [];
    let characters = 0;
    for (const record of records) {
      const full = batch.length === mostLogs || characters > mostCharacters;
      if (full || (batch[0] && batch[0].header !== record.header)) {
        yield batch;
        [batch, characters] = [[], 0];
      }
      batch.push(record);
      characters += record.text.length;
    }
    if (batch.length > 0) yield batch;
  }
}
