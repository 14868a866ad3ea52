import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { PassThrough, pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { visible } from '../output/visible';

const chunkSize = 256 * 1024;
const gzipMark = Buffer.from([0x1f, 0x8b]);

const causes: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EACCES: 'you may not read this file',
  Z_BUF_ERROR: 'the gzip data ends early, so the file is incomplete',
  Z_DATA_ERROR: 'the gzip data is damaged',
};

export const nameOf = (file: string): string => (file === '-' ? 'stdin' : file);

export function fileError(file: string, error: unknown): Error {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new Error(visible(`${nameOf(file)}: ${causes[code] ?? message}`), { cause: error });
}

/** Fails before any work is done if a file cannot be read. Answers their total size, if known. */
export async function checkFiles(files: string[]): Promise<number | undefined> {
  if (files.indexOf('-') !== files.lastIndexOf('-')) throw new Error('- can be read only once');
  let total = 0;
  for (const file of files) {
    try {
      const stats = file === '-' ? undefined : await stat(file);
      if (stats?.isDirectory()) throw new Error('this is a folder. Name the files in it');
      if (stats) await access(file, constants.R_OK);
      total += stats?.isFile() ? stats.size : NaN;
    } catch (error) {
      throw fileError(file, error);
    }
  }
  return Number.isNaN(total) ? undefined : total;
}

/**
 * The content of a file, in pieces. `-` is standard input, and gzip is known by its first bytes.
 * `onBytes` is told how many more of the file's own bytes have been read.
 */
export async function* openFile(
  file: string,
  onBytes?: (count: number) => void,
): AsyncGenerator<Buffer> {
  const bytes = openBytes(file);
  try {
    const chunks = bytes[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
    let head: Buffer = Buffer.alloc(0);
    while (head.length < gzipMark.length) {
      const { value } = await chunks.next();
      if (!value) break;
      head = Buffer.concat([head, value]);
    }

    async function* counted() {
      for (let chunk: Buffer | undefined = head; chunk; chunk = (await chunks.next()).value) {
        onBytes?.(chunk.length);
        yield chunk;
      }
    }
    const isGzip = head.subarray(0, gzipMark.length).equals(gzipMark);
    // A failure destroys the last stream with its error, and so reaches the caller.
    yield* isGzip
      ? (pipeline(counted, createGunzip({ chunkSize }), () => null) as AsyncIterable<Buffer>)
      : counted();
  } finally {
    bytes.destroy();
  }
}

function openBytes(file: string): Readable {
  if (file !== '-') return createReadStream(file, { highWaterMark: chunkSize });
  // A pipe delivers small pieces. These gather while the caller is busy, and are never waited for.
  return pipeline(process.stdin, new PassThrough({ highWaterMark: chunkSize }), () => null);
}
