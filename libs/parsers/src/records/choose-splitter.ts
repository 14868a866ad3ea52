import { JsonSplitter } from './json-splitter';
import { LineSplitter } from './line-splitter';
import type { OnSkip, Splitter } from './splitter';

const headLength = 16 * 1024;

const jsonLayouts = [
  // An array of objects, an array of lines, and an empty one. `[Sun Dec 04 …]` is none of them.
  /^\[\s*\{\s*["}]/,
  /^\[\s*"(?:[^"\\\n]|\\.)*"\s*(?:,\s*"|\]\s*$)/,
  /^\[\s*\]\s*$/,
  // An object that goes on in the next line, and one that another follows on the same line or
  // after a comma.
  /^\{(?:.*[,[{])?[ \t]*[\r\n]\s*"/,
  /^\{(?:[^"\n}]|"(?:[^"\\\n]|\\.)*"|\})*?\}(?: *|,\r?\n *)\{/,
];

// eslint-disable-next-line no-control-regex
const controlCharacters = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;

/** A stream that is still being written is not kept waiting once it has shown a finished line. */
export const showsLayout = (head: string): boolean =>
  head.length >= headLength || /[^\s[{,]\r?\n/.test(head);

/** Tells from the start of a file how its logs are laid out. */
export function chooseSplitter(start: string, onSkip: OnSkip): Splitter {
  const head = start.slice(0, headLength).trimStart();
  const unpadded = head.replace(/^\0{8,}/gm, '');
  const controls = unpadded.match(controlCharacters)?.length ?? 0;
  if (controls > Math.max(4, unpadded.length * 0.03)) {
    throw new Error(
      /^(?:[^\0]\0){4}|^(?:\0[^\0]){4}/.test(head)
        ? `this looks like UTF-16. Add --encoding utf-16${head.startsWith('\0') ? 'be' : 'le'}`
        : 'this is a binary file, not text. Unpack it or export it as text; only gzip is read as it is',
    );
  }
  if (jsonLayouts.some((layout) => layout.test(head))) return new JsonSplitter(onSkip);
  // Where lines end in LF, a lone CR is part of a log, and must not let it pose as two.
  return new LineSplitter(/\r./s.test(head) && !start.includes('\n') ? '\r' : '\n', onSkip);
}
