/** Each piece becomes at least one request, so it is worth gathering this much. */
const pieceBytes = 1024 * 1024;
/** A browser inflates all of a slice at once, and gzip can grow a thousandfold. */
const gzipSliceBytes = 64 * 1024;

const damaged = 'The gzip data is damaged, ends early, or is several gzip files joined into one';
const unreadable = 'It cannot be read. It may be a folder, or have changed since it was chosen';

async function readSlice(file: Blob, start: number, length: number) {
  try {
    return new Uint8Array(await file.slice(start, start + length).arrayBuffer());
  } catch (cause) {
    throw new Error(unreadable, { cause });
  }
}

/** A file's bytes in constant memory, inflated if they start as gzip does. */
export async function* readBytes(
  file: Blob,
  onProgress: (bytesRead: number) => void,
): AsyncGenerator<Uint8Array> {
  const [first, second] = await readSlice(file, 0, 2);
  const isGzip = first === 0x1f && second === 0x8b;

  let position = 0;
  const slices = new ReadableStream<Uint8Array<ArrayBuffer>>({
    async pull(controller) {
      const slice = await readSlice(file, position, isGzip ? gzipSliceBytes : pieceBytes);
      onProgress((position += slice.length));
      if (slice.length > 0) controller.enqueue(slice);
      else controller.close();
    },
  });
  const bytes = isGzip ? slices.pipeThrough(new DecompressionStream('gzip')) : slices;

  let gathered: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const take = () => {
    const piece = new Uint8Array(size);
    for (const part of gathered.reverse()) piece.set(part, (size -= part.length));
    gathered = [];
    return piece;
  };

  const reader = bytes.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      gathered.push(read.value);
      size += read.value.length;
      if (size >= pieceBytes) yield take();
    }
    yield take();
  } catch (cause) {
    // What came before the damage is still good.
    yield take();
    throw (cause as Error).message === unreadable ? cause : new Error(damaged, { cause });
  }
}
