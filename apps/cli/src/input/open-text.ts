import { DecodeStream } from 'encoding-sniffer';
import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { PassThrough, pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { visible } from '../output/visible';

export interface TextOptions {
  /** For a file with no byte order mark. The default is UTF-8. */
  encoding?: string;
  /** Told how many more of the file's own bytes have been read. */
  onBytes?: (count: number) => void;
}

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

/** The text of a file, in pieces. `-` is standard input, and gzip is known by its first bytes. */
export async function* openText(file: string, options: TextOptions): AsyncGenerator<string> {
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
        options.onBytes?.(chunk.length);
        yield chunk;
      }
    }
    const isGzip = head.subarray(0, gzipMark.length).equals(gzipMark);
    // Three bytes are enough for a byte order mark, and too few for any guessing from content.
    const text = new DecodeStream({ maxBytes: 3, defaultEncoding: options.encoding ?? 'utf-8' });
    // A failure destroys `text` with its error, and so reaches the caller.
    pipeline(counted, isGzip ? createGunzip({ chunkSize }) : new PassThrough(), text, () => null);
    yield* text as AsyncIterable<string>;
  } finally {
    bytes.destroy();
  }
}

function openBytes(file: string): Readable {
  if (file !== '-') return createReadStream(file, { highWaterMark: chunkSize });
  // A pipe delivers small pieces. These gather while the caller is busy, and are never waited for.
  return pipeline(process.stdin, new PassThrough({ highWaterMark: chunkSize }), () => null);
}
