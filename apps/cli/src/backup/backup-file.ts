import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';

/**
 * A backup is this line, then frames: a byte for the kind, four for the length, and the content.
 * The last frame holds the SHA-256 of all that came before it.
 */
const title = 'GuardianX backup ';
const format = 1;
const firstLine = Buffer.from(`${title}${format}\n`);

const kinds = ['checksum', 'manifest', 'collection', 'document', 'record'] as const;
const headBytes = 5;
/** Twice the largest document that MongoDB holds. */
const mostFrameBytes = 32 * 1024 * 1024;
const portionBytes = 1024 * 1024;

export interface Frame {
  kind: (typeof kinds)[number];
  content: Uint8Array;
}

export class BackupWriter {
  bytes = 0;
  private readonly hash = createHash('sha256').update(firstLine);
  private waiting: Uint8Array[] = [firstLine];
  private waitingBytes = firstLine.length;

  constructor(private readonly write: (bytes: Buffer) => Promise<void>) {}

  async add(kind: Frame['kind'], content: Uint8Array): Promise<void> {
    const head = Buffer.alloc(headBytes, kinds.indexOf(kind));
    head.writeUInt32BE(content.length, 1);
    this.hash.update(head).update(content);
    this.waiting.push(head, content);
    this.waitingBytes += headBytes + content.length;
    if (this.waitingBytes >= portionBytes) await this.flush();
  }

  async finish(): Promise<void> {
    await this.add('checksum', this.hash.copy().digest());
    await this.flush();
  }

  private flush(): Promise<void> {
    const bytes = Buffer.concat(this.waiting);
    [this.waiting, this.waitingBytes] = [[], 0];
    this.bytes += bytes.length;
    return this.write(bytes);
  }
}

/** Gives the next bytes of a file, and fewer than asked for only at its end. */
function readerOf(file: FileHandle): (count: number) => Promise<Buffer> {
  let [held, position] = [Buffer.alloc(0), 0];
  return async (count) => {
    while (held.length < count) {
      const more = Buffer.allocUnsafe(Math.max(portionBytes, count - held.length));
      const { bytesRead } = await file.read(more, 0, more.length, position);
      if (bytesRead === 0) break;
      position += bytesRead;
      held = Buffer.concat([held, more.subarray(0, bytesRead)]);
    }
    const taken = held.subarray(0, count);
    held = held.subarray(count);
    return taken;
  };
}

const damaged = (how: string) => new Error(`The backup is damaged: ${how}.`);

function refusalOf(start: string): Error {
  const written = new RegExp(`^${title}(\\d+)\n`).exec(start)?.[1];
  if (written)
    return new Error(`The backup has format ${written}, and this release reads format ${format}.`);
  if (start.includes(title)) return damaged('its first line is changed, as by a transfer as text');
  return new Error(
    'This is not a GuardianX backup. If it is compressed or encrypted, undo that first.',
  );
}

/** Every frame, in constant memory. Only its ending without an error says that they were sound. */
export async function* readFrames(file: FileHandle): AsyncGenerator<Frame> {
  const take = readerOf(file);
  if (!(await take(firstLine.length)).equals(firstLine))
    throw refusalOf((await readerOf(file)(40)).toString('latin1'));
  const takeAll = async (count: number) => {
    const bytes = await take(count);
    if (bytes.length < count) throw damaged('it ends too soon');
    return bytes;
  };

  const hash = createHash('sha256').update(firstLine);
  for (;;) {
    const head = await takeAll(headBytes);
    const [kind, length] = [kinds[head.readUInt8()], head.readUInt32BE(1)];
    if (!kind || length > mostFrameBytes) throw damaged('a part of it cannot be read');
    const content = await takeAll(length);
    if (kind === 'checksum') {
      if (!content.equals(hash.digest())) throw damaged('its checksum does not match');
      if ((await take(1)).length > 0) throw damaged('something follows its end');
      return;
    }
    hash.update(head).update(content);
    yield { kind, content };
  }
}
