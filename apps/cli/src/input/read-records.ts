import { readFileRecords, type FileReadOptions, type LogRecord } from '@guardianx/parsers';
import { fileError, openFile } from './open-file';

/** Streams the logs of one file, which is named in any error. */
export async function* readRecords(
  file: string,
  options: FileReadOptions,
  onBytes?: (count: number) => void,
): AsyncGenerator<LogRecord[]> {
  try {
    yield* readFileRecords(openFile(file, onBytes), options);
  } catch (error) {
    throw fileError(file, error);
  }
}
