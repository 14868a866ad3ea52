/** A quotation, an escape, a class in brackets, or a `$` that ends an alternative. */
const token = /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|\$(?=[|)]|$)/gs;
const multilineFlag = /\(\?[a-zU]*m/;

const posixClasses = new Map([
  ['\\s', '[:space:]'],
  ['\\S', '[:^space:]'],
]);

/**
 * Sigma's regexes are PCRE's, whose `\s` takes in the vertical tab and whose `$` also holds before
 * a last line break. RE2's do neither, so either character would let a text slip past a rule.
 * `source` must be valid.
 */
export function asInPcre(source: string): string {
  const end = multilineFlag.test(source) ? '$' : '\\n?$';
  return source.replace(token, (text) => {
    if (text === '$') return end;
    if (text.startsWith('[')) return text.replace(/\\./gs, (it) => posixClasses.get(it) ?? it);
    const posix = posixClasses.get(text);
    return posix ? `[${posix}]` : text;
  });
}
