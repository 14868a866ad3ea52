import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

/** Brotli is the smallest of Node 20's own codecs at a cost that intake can bear. */
export function deflate(text: string, quality = 1): Buffer {
  const bytes = Buffer.from(text);
  return brotliCompressSync(bytes, {
    params: {
      [constants.BROTLI_PARAM_QUALITY]: quality,
      [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length,
    },
  });
}

export function inflate(bytes: Uint8Array): string {
  // Room for most in one piece, without a large buffer for each small one.
  const chunkSize = Math.min(256 * 1024, 4096 + 8 * bytes.length);
  return brotliDecompressSync(bytes, { chunkSize }).toString();
}

export const pack = (value: unknown): Buffer => deflate(JSON.stringify(value));

export const unpack = (bytes: Uint8Array): unknown => JSON.parse(inflate(bytes));
