/** A quotation, an escape, or a class in brackets. */
const token = /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]/gs;

const posixClasses = new Map([
  ['\\s', '[:space:]'],
  ['\\S', '[:^space:]'],
]);

/**
 * Sigma's regexes are PCRE's, whose `\s` takes in the vertical tab. RE2's does not, so that one in
 * place of a space would slip past a rule. `source` must be valid.
 */
export const withPcreSpaces = (source: string): string =>
  source.replace(token, (text) => {
    if (text.startsWith('[')) return text.replace(/\\./gs, (it) => posixClasses.get(it) ?? it);
    const posix = posixClasses.get(text);
    return posix ? `[${posix}]` : text;
  });
