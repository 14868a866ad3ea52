import type { Pair } from '../../naming/read-pairs';

/** A key begins only after a space. `abc==` before a space is the end of some base64. */
const keyShape = /(?:^|\s)(\d?[A-Za-z_][\w.[\]-]{0,127})=(?!=+(?:\s|$))/g;
const namesWindowsThing = /user|path|fname|proc/i;
const escapes: Record<string, string> = { n: '\n', r: '\r' };

/** `key=a value key2=another`: a value runs up to the space before the next key. */
export function splitAtKeys(text: string): Pair[] {
  const pairs: Pair[] = [];
  keyShape.lastIndex = 0;
  for (let key = keyShape.exec(text); key;) {
    const start = keyShape.lastIndex;
    const next = keyShape.exec(text);
    const value = text.slice(start, next?.index);
    // Spaces before the separating one belong to the value, except at the end of a line.
    pairs.push([
      key[1] ?? '',
      next && value.trim() && !value.includes('\n') ? value : value.trimEnd(),
    ]);
    key = next;
  }
  return pairs;
}

export function unescapeValue(key: string, value: string): string {
  if (!value.includes('\\')) return value;
  // Many senders do not escape, and in CORP\nina or C:\reports there is no line break.
  if (namesWindowsThing.test(key) && value.replace(/\\[\\=|]/g, '').includes('\\')) {
    return value.replaceAll('\\=', '=');
  }
  return value.replace(/\\([\\=|nr])/g, (_, character: string) => escapes[character] ?? character);
}
