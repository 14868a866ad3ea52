/** Only where a value starts, since hashes and ids are full of such digits. */
const mayHoldHugeNumber = /(?:^|[:,[])\s*-?(?:\d{16}|\d[\d.]*[eE]\+?\d{3})/;
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

function quoteIfHuge(token: string): string {
  if (token.startsWith('"')) return token;
  const fits = /[.eE]/.test(token) ? Number.isFinite : Number.isSafeInteger;
  return fits(Number(token)) ? token : `"${token}"`;
}

/** Like `JSON.parse`, but a 64-bit id becomes text and not another number. Undefined if invalid. */
export function parseExactly(text: string): unknown {
  try {
    // Parsing first proves that every string is closed, which keeps the search below linear.
    const value: unknown = JSON.parse(text);
    if (!mayHoldHugeNumber.test(text)) return value;
    const quoted = text.replace(stringOrNumber, quoteIfHuge);
    return quoted.length === text.length ? value : JSON.parse(quoted);
  } catch {
    return undefined;
  }
}
