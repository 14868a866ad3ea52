export interface Equality {
  /** Such as `file:hashes.sha-256`: in lower case, with no quotes. */
  path: string;
  value: string;
}

const longestPattern = 1_000_000;
const path = String.raw`[\w-]+:(?:[\w.-]|'[^'\\]*'|\[(?:\*|\d+)\])+`;
const literal = String.raw`'((?:[^'\\]|\\['\\])*)'|[\w.+-]+`;
const tokenShape = String.raw`\s*(?:([()[\]]|OR\b)|(${path})\s*==?\s*(?:${literal}))`;
const closers: Partial<Record<string, string>> = { '(': ')', '[': ']' };

/**
 * The equalities of a STIX pattern that any one of them satisfies. Undefined for every other
 * pattern: half of an AND, or a value without its qualifier, would match what its author did not mean.
 */
export function readStixPattern(pattern: string): Equality[] | undefined {
  if (pattern.length > longestPattern) return undefined;
  const text = pattern.trimEnd();
  const tokens = new RegExp(tokenShape, 'y');
  const equalities: Equality[] = [];
  const open: string[] = [];
  let [wantsOperand, isInObservation] = [true, false];

  while (tokens.lastIndex < text.length) {
    const token = tokens.exec(text);
    if (!token) return undefined;
    const [, mark, name = '', quoted] = token;
    const closer = mark && closers[mark];
    if (wantsOperand !== (mark === undefined || closer !== undefined)) return undefined;

    if (mark === undefined) {
      if (!isInObservation) return undefined;
      // A number, such as a port or a size, is never an indicator.
      if (quoted !== undefined)
        equalities.push({
          path: name.toLowerCase().replaceAll("'", ''),
          value: quoted.replace(/\\(.)/g, '$1'),
        });
    } else if (closer) {
      if (mark === '[' && isInObservation) return undefined;
      open.push(closer);
    } else if (mark !== 'OR' && open.pop() !== mark) return undefined;

    if (mark === '[' || mark === ']') isInObservation = mark === '[';
    wantsOperand = mark === 'OR' || closer !== undefined;
  }
  return wantsOperand || open.length > 0 ? undefined : equalities;
}
