import { special, spellingsOf } from './pattern';

// Bytes are held as a text with one character for each.

const byteText = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

export const utf8 = (text: string): string => byteText(new TextEncoder().encode(text));

/** Wildcards stay as they are. */
export function utf16(pattern: string, order: 'little' | 'big'): string[] {
  return spellingsOf(pattern).map((text) =>
    text.replace(/[^]/g, (unit) => {
      if (special.test(unit)) return unit;
      const code = unit.charCodeAt(0);
      const bytes = [code & 0xff, code >> 8];
      return String.fromCharCode(...(order === 'little' ? bytes : bytes.reverse()));
    }),
  );
}

/**
 * What Base64 makes of the bytes inside a longer text, for each of the three places where they can
 * begin. A character holds six bits, and those that share bits with a neighbour are left out.
 */
export function base64Offsets(bytes: string): string[] {
  return [0, 1, 2].map((offset) =>
    btoa(' '.repeat(offset) + bytes).slice(
      Math.ceil((offset * 8) / 6),
      Math.floor(((offset + bytes.length) * 8) / 6),
    ),
  );
}
