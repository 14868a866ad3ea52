const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Looks at the values, which costs a fraction of searching the text. They may nest to any depth. */
function holdsHugeNumber(root: unknown): boolean {
  const open: object[] = [[root]];
  const isHuge = (value: unknown) => {
    if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
    if (typeof value === 'object' && value !== null) open.push(value);
    return false;
  };
  for (let next = open.pop(); next; next = open.pop()) {
    if (Object.values(next).some(isHuge)) return true;
  }
  return false;
}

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
    if (!holdsHugeNumber(value)) return value;
    const quoted = text.replace(stringOrNumber, quoteIfHuge);
    return quoted.length === text.length ? value : JSON.parse(quoted);
  } catch {
    return undefined;
  }
}
