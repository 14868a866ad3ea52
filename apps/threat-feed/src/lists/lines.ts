import { limits } from '@guardianx/contracts';
import { decodeChunks } from '@guardianx/parsers';
import { setImmediate as giveWay } from 'node:timers/promises';

export interface Line {
  number: number;
  text: string;
}

/** Why a whole list cannot be read. */
export class ListError extends Error {
  constructor(
    message: string,
    readonly isTooLarge = false,
  ) {
    super(message);
  }
}

/** Reading this much takes a few milliseconds, and then other requests have their turn. */
const sliceBytes = 16 * 1024;
export const longestLine = 64 * 1024;

async function* slicesOf(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += sliceBytes) {
    yield bytes.subarray(at, at + sliceBytes);
    await giveWay();
  }
}

function refuseOtherFormats(start: string): void {
  if (start.includes('\0'))
    throw new ListError(
      'This is a binary file, with NUL bytes. Unpack it, or save it as CSV or text',
    );
  if (/^\s*(?:\{\s*"|\[\s*[{"]|<\?xml|<!doctype|<html)/i.test(start))
    throw new ListError('This is JSON, XML or a web page. A list must be CSV or text');
}

/** The lines of a file in any encoding, a few at a time. One that is too long is cut to just over the limit. */
export async function* linesOf(bytes: Uint8Array): AsyncGenerator<Line[]> {
  let [rest, count, endedInCr] = ['', 0, false];
  const numbered = (text: string): Line => {
    if (++count > limits.indicatorListLines)
      throw new ListError(`A list may have ${limits.indicatorListLines} lines at most`, true);
    // Files that were joined have a byte order mark each.
    return { number: count, text: text.replace(/^\uFEFF/, '') };
  };
  for await (const chunk of decodeChunks(slicesOf(bytes), undefined, () => undefined)) {
    if (chunk === '') continue;
    if (count === 0 && rest === '') refuseOtherFormats(chunk);
    const texts = chunk.slice(endedInCr && chunk.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/);
    endedInCr = chunk.endsWith('\r');
    texts[0] = rest.length > longestLine ? rest : rest + (texts[0] ?? '');
    rest = texts.pop() ?? '';
    yield texts.map(numbered);
  }
  if (rest !== '') yield [numbered(rest)];
}
