/** Past this many ways to match, the index gains nothing by telling them apart. */
const mostWays = 64;

const token = new RegExp(
  [
    String.raw`\\(?:[pPx]\{[^}]*\}|[pP].|x..|\d+|.)`,
    String.raw`\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]`,
    // Flags alone, then the opening of a group.
    String.raw`\(\?[a-zA-Z-]*\)|\((?:\?[a-zA-Z-]*:|\?P?<\w+>)?`,
    String.raw`(?:[*+?]|\{\d+(?:,\d*)?\})\??`,
    '.',
  ].join('|'),
  'gsu',
);
const isRepetition = (text = '') => /^(?:[*+?]|\{\d)/.test(text);

/** The character that a token stands for, where it stands for just one. */
const literalOf = (text: string) => /^(?:\\([^\w\s])|([^\\.^$]))$/u.exec(text)?.slice(1).join('');

/**
 * The ways in which a valid RE2 regex can match, each with texts that a match always contains.
 * Whatever is not plainly a text counts as none, which is always safe.
 */
export function regexHints(source: string): string[][] {
  if (source.includes('\\Q')) return [[]];
  // A repetition that follows flags belongs to what stands before them.
  const tokens = (source.match(token) ?? []).filter((text) => !/^\(\?.*\)$/.test(text));
  let at = 0;

  function sequence(): string[][] {
    let ways: string[][] = [[]];
    const texts: string[] = [];
    let run = '';
    for (let text = tokens[at]; text && text !== '|' && text !== ')'; text = tokens[at]) {
      at++;
      const group = text.startsWith('(') ? alternatives() : undefined;
      let [isRepeated, isOptional] = [false, false];
      for (; isRepetition(tokens[at]); at++) {
        isRepeated = true;
        isOptional ||= /^(?:[*?]|\{0)/.test(tokens[at] ?? '');
      }
      const literal = group || isOptional ? undefined : literalOf(text);
      run += literal ?? '';
      if (literal === undefined || isRepeated) {
        texts.push(run);
        run = '';
      }
      if (group && !isOptional && ways.length * group.length <= mostWays) {
        ways = ways.flatMap((way) => group.map((inner) => longest([...way, ...inner])));
      }
    }
    const own = longest([...texts, run]);
    return ways.map((way) => [...way, ...own]);
  }

  /** Up to the bracket that closes them, which it passes. */
  function alternatives(): string[][] {
    const ways = [sequence()];
    while (tokens[at++] === '|') ways.push(sequence());
    return ways.flat();
  }

  return alternatives();
}

const longest = (texts: string[]) =>
  texts
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .slice(0, 4);
