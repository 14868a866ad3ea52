import { addressOf } from './networks';

const readOfText = 4096;
const urlShape = /\b(?:https?|ftp):\/\/[^\s"'<>]+/gi;
const wordShape = /(?<![\w-])(?:[\w-]+|:)(?:(?:\.|::?)[\w-]+)+|\b\w{32,}/;
/** `Chrome/120.0.0.0` lies in somebody's range. A slash alone tells nothing: Squid writes `DIRECT/192.0.2.1`. */
const versionShape = /(?:(?:chrome|browser|crios|edg[aei]?|opr)\/|version[ =])\d[\d.]+/;
const tokenShape = new RegExp(
  [urlShape, versionShape, wordShape].map(({ source }) => source).join('|'),
  'gi',
);

const withoutPunctuation = (url: string) => url.replace(/[.,;:!)\]}]{1,4}$/, '');

/** A token may be `outside:192.0.2.1`, an address with half an arrow, or a URL with the end of its sentence. */
function piecesOf(token: string): string[] {
  if (token.includes('://')) return [withoutPunctuation(token)];
  const isVersion = token.includes('/') || token.includes(' ') || token.includes('=');
  if (isVersion) return [];
  const word = token.endsWith('-') ? token.slice(0, -1) : token;
  return !word.includes(':') || addressOf(word) !== undefined ? [word] : word.split(':');
}

/** Calls `visit` with what may be an address, a domain, a URL or a hash in free text. */
export function visitTokens(text: string, visit: (token: string) => void): void {
  for (const token of text.slice(0, readOfText).match(tokenShape) ?? [])
    for (const piece of piecesOf(token)) visit(piece);
}

export const urlsIn = (text: string): string[] =>
  (text.slice(0, readOfText).match(urlShape) ?? []).map(withoutPunctuation);
