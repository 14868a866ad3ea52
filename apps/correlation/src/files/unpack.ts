import { limits, messageOf } from '@guardianx/contracts';
import { archiveKindOf, isRuleFile } from '@guardianx/detection';
import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { constants, crc32, createGunzip, gunzipSync } from 'node:zlib';
import { extract } from 'tar-stream';
import { fromBufferPromise } from 'yauzl';
import { Refusal } from './refusal';

/** `bytes` is undefined for a file that is too large to be read. */
export interface RuleFile {
  path: string;
  bytes: Buffer | undefined;
}

interface Entry {
  path: string;
  /** As the archive states it. Both readers fail on an entry that is longer. */
  size: number;
  read: () => Promise<Buffer>;
}

const tooMuch = (what: string) => new Refusal(`An archive may hold up to ${what}`, 413);
const inMiB = (bytes: number) => `${bytes / 2 ** 20} MiB`;
const tooManyEntries = () => tooMuch(`${limits.archiveEntries} entries`);
const tooLarge = () => tooMuch(`${inMiB(limits.unpackedArchiveBytes)} once it is unpacked`);

async function* zipEntries(bytes: Buffer): AsyncGenerator<Entry> {
  const zip = await fromBufferPromise(bytes);
  if (zip.entryCount > limits.archiveEntries) throw tooManyEntries();
  for await (const entry of zip.eachEntry()) {
    const read = async () => {
      if (entry.isEncrypted()) throw new Error('it has a password');
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new Error(`${entry.fileName} is damaged`);
      return content;
    };
    yield { path: entry.fileName, size: entry.uncompressedSize, read };
  }
}

/** Unlike a zip's, all of a tar.gz must be inflated, whether or not it is wanted. */
async function* inflated(bytes: Buffer): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const piece of createGunzip({ chunkSize: 2 ** 18 }).end(bytes)) {
    if ((size += (piece as Buffer).length) > limits.unpackedArchiveBytes) throw tooLarge();
    yield piece as Buffer;
  }
}

async function* tarEntries(pieces: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Entry> {
  const tar = extract();
  // A failure destroys the last stream with its error, and so reaches the loop.
  pipeline(Readable.from(pieces), tar as unknown as NodeJS.WritableStream, () => null);
  for await (const entry of tar) {
    const { name, size, type } = entry.header;
    if (size > limits.unpackedArchiveBytes) throw tooLarge();
    const read = () => buffer(entry as AsyncIterable<Buffer>);
    // A link could point anywhere, and is passed over as a folder is.
    yield { path: type === 'file' ? name.replace(/^\.\//, '') : `${name}/`, size, read };
    entry.resume();
  }
}

async function ruleFilesIn(entries: AsyncIterable<Entry>): Promise<RuleFile[]> {
  const files: RuleFile[] = [];
  let [count, total] = [0, 0];
  for await (const { path, size, read } of entries) {
    if (++count > limits.archiveEntries) throw tooManyEntries();
    if (!isRuleFile(path)) continue;
    if ((total += size) > limits.unpackedRuleBytes)
      throw tooMuch(`${inMiB(limits.unpackedRuleBytes)} of rule files`);
    if (path.length > limits.archivePathLength)
      throw tooMuch(`${limits.archivePathLength} characters in a file's path`);
    files.push({ path, bytes: size > limits.ruleFileBytes ? undefined : await read() });
  }
  if (files.length === 0) throw new Refusal('The archive holds no .yml, .yaml or .json file');
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** A little of the start is enough to tell, and deflate can make it only a thousand times larger. */
const holdsTar = (gzip: Buffer) =>
  archiveKindOf(gunzipSync(gzip.subarray(0, 4096), { finishFlush: constants.Z_SYNC_FLUSH })) ===
  'tar';

async function oneFile(path: string, pieces: AsyncIterable<Buffer> | Buffer[]): Promise<RuleFile> {
  let bytes = Buffer.alloc(0);
  for await (const piece of pieces) {
    if (bytes.length + piece.length > limits.ruleFileBytes) return { path, bytes: undefined };
    bytes = Buffer.concat([bytes, piece]);
  }
  return { path, bytes };
}

/** The rule files of an archive, or the upload itself as `fileName`. Nothing touches the disk. */
export async function unpack(bytes: Buffer, fileName: string): Promise<RuleFile[]> {
  const kind = archiveKindOf(bytes);
  try {
    if (kind === 'zip') return await ruleFilesIn(zipEntries(bytes));
    const pieces = kind === 'gzip' ? inflated(bytes) : [bytes];
    const isTar = kind === 'gzip' ? holdsTar(bytes) : kind === 'tar';
    return isTar ? await ruleFilesIn(tarEntries(pieces)) : [await oneFile(fileName, pieces)];
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`The archive cannot be read: ${messageOf(error)}`);
  }
}
