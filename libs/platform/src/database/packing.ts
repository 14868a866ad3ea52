import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

/** JSON under light Brotli: the smallest of Node 20's own codecs at a cost that intake can bear. */
export function pack(value: unknown): Buffer {
  const json = Buffer.from(JSON.stringify(value));
  return brotliCompressSync(json, {
    params: {
      [constants.BROTLI_PARAM_QUALITY]: 1,
      [constants.BROTLI_PARAM_SIZE_HINT]: json.length,
    },
  });
}

export function unpack(bytes: Uint8Array): unknown {
  return JSON.parse(brotliDecompressSync(bytes, { chunkSize: 128 * 1024 }).toString());
}
