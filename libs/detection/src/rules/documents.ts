import { isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import type { Path } from '../sigma/sigma-error';

/** A part of a file, and the line on which it starts, counting from 1. */
export interface Piece {
  source: string;
  line: number;
}

const isBlank = (line: string) => /^\s*(?:#|$)/.test(line);

/**
 * A file's YAML documents, each with its comments. YAML allows `---` and `...` at the start of a
 * line nowhere but between documents, so a broken one cannot swallow the next.
 */
export function documentsIn(text: string): Piece[] {
  const pieces: Piece[] = [];
  let piece: Piece = { source: '', line: 1 };
  let [hasContent, hasDirective] = [false, false];
  text.split(/(?<=\n)/).forEach((line, index) => {
    const marker = /^(?:---|\.\.\.)(?=\s|$)/.exec(line)?.[0];
    if (marker && hasContent) {
      pieces.push(piece);
      piece = { source: '', line: index + 1 };
      hasContent = false;
    }
    const rest = marker ? line.slice(marker.length).replace(/^[ \t]+/, '') : line;
    const isDirective = !hasContent && line.startsWith('%');
    // Only a directive needs its marker. Without one, documents can be joined again.
    const kept = hasDirective ? line : rest;
    if (piece.source === '' && kept.trim() === '') piece.line = index + 2;
    else piece.source += kept;
    hasDirective = isDirective || (hasDirective && !marker);
    hasContent ||= !isDirective && !isBlank(rest);
  });
  return hasContent ? [...pieces, piece] : pieces;
}

const linesBefore = (source: string, offset: number): number =>
  source.slice(0, offset).split('\n').length - 1;

/** The line of what a path leads to, or of the nearest thing around it that is there. */
export function lineOf({ source, line }: Piece, path: Path): number {
  let node: unknown = parseDocument(source, { uniqueKeys: false, schema: 'failsafe' }).contents;
  let offset = isNode(node) ? node.range?.[0] : 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && key.value === step)
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const start = pair?.key ?? node;
    if (isNode(start)) offset = start.range?.[0];
  }
  return line + linesBefore(source, offset ?? 0);
}
