/** Named lists of values. */
export type Lists = ReadonlyMap<string, string[]>;

/** The most values that one rule may test, once its lists and encodings are spelt out. */
export const mostValues = 100_000;
export const tooManyValues = `a rule may test up to ${mostValues.toLocaleString('en')} values`;

/** Texts and the names of lists by turns. A backslash makes a percent sign plain. */
function partsOf(written: string): string[] {
  const parts: string[] = [];
  let text = '';
  for (const [piece, name] of written.matchAll(/\\[\\%]|%([^%\\]+)%|[^\\%]+|[^]/g)) {
    if (name === undefined) text += piece === '\\%' ? '%' : piece;
    else {
      parts.push(text, name);
      text = '';
    }
  }
  return [...parts, text];
}

export const listsIn = (written: string): string[] =>
  partsOf(written).filter((_, place) => place % 2 === 1);

/** Every value that the placeholders can give. `read` interprets what the rule or a list wrote. */
export function expand(
  written: string,
  valuesOf: (list: string) => string[],
  read: (text: string) => string,
): string[] {
  return partsOf(written).reduce(
    (starts, part, place) => {
      const endings = place % 2 === 1 ? valuesOf(part) : [read(part)];
      if (starts.length * endings.length > mostValues) throw new Error(tooManyValues);
      return starts.flatMap((start) => endings.map((ending) => start + ending));
    },
    [''],
  );
}
