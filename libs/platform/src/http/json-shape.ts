const [quote, backslash, openArray, closeArray, openObject, closeObject] = Buffer.from('"\\[]{}');

/**
 * Counts the objects and arrays of JSON text, and how deep they nest, without building them.
 * `JSON.parse` takes seconds over millions of them, and nothing else runs meanwhile.
 */
export function measureJson(bytes: Uint8Array): { containers: number; depth: number } {
  let [containers, depth, open] = [0, 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === quote) {
      for (at++; at < bytes.length && bytes[at] !== quote; at++) if (bytes[at] === backslash) at++;
    } else if (byte === openArray || byte === openObject) {
      containers++;
      depth = Math.max(depth, ++open);
    } else if (byte === closeArray || byte === closeObject) {
      open--;
    }
  }
  return { containers, depth };
}
