import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

/** JSON under light Brotli: the smallest of Node 20's own codecs at a cost that intake can bear. */
export function pack(value: unknown, quality = 1): Buffer {
  const json = Buffer.from(JSON.stringify(value));
  return brotliCompressSync(json, {
    params: {
      [constants.BROTLI_PARAM_QUALITY]: quality,
      [constants.BROTLI_PARAM_SIZE_HINT]: json.length,
    },
  });
}

/** The JSON that was packed. */
export const inflate = (bytes: Uint8Array): string =>
  brotliDecompressSync(bytes, { chunkSize: 64 * 1024 }).toString();

export const unpack = (bytes: Uint8Array): unknown => JSON.parse(inflate(bytes));
