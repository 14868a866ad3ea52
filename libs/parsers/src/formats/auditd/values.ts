import { decodeUtf8 } from '../../records/decode';

const pairShape = /(?:^|[\s'(])([A-Za-z][\w[\]-]{0,63})=(?:"([^"]*)"|(?!')([^\s']*))/g;
/** The kernel writes these in hexadecimal, with no quotes, when they hold a space or a quote. */
const untrusted = new Set(
  'acct cmd comm cwd data dir exe file grp key name ocomm path proctitle'.split(' '),
);
const argument = /^a\d+(?:\[\d+\])?$/;
const hex = /^(?:[\dA-F]{2})+$/;

function fromHex(digits: string): string {
  const bytes = new Uint8Array(digits.length / 2).map((_, at) =>
    parseInt(digits.slice(2 * at, 2 * at + 2), 16),
  );
  return decodeUtf8(bytes).replace(/\0$/, '').replaceAll('\0', ' ');
}

/**
 * A record's values, with those of its inner `msg='…'` and the enriched ones in capitals. A name
 * that comes again is kept as `msg.NAME`, so that a program cannot replace the kernel's `uid`.
 */
export function valuesOf(body: string, type: string): Map<string, string> {
  const values = new Map([['type', type]]);
  // eslint-disable-next-line no-control-regex
  const text = body.replace(/\x1d|#035(?=[A-Z]+=)/g, ' ');
  for (const [, name = '', quoted, bare = ''] of text.matchAll(pairShape)) {
    const encoded = untrusted.has(name) || (type === 'EXECVE' && argument.test(name));
    const value = quoted ?? (encoded && hex.test(bare) ? fromHex(bare) : bare);
    values.set(values.has(name) ? `msg.${name}` : name, value);
  }
  return values;
}

/** The arguments of an EXECVE record. A long one comes in parts, as `a1[0]`, `a1[1]`, … */
export function argumentsOf(values: Map<string, string>): string[] {
  const found = new Map<string, string>();
  for (const [name, value] of values) {
    if (!argument.test(name)) continue;
    const [whole = name] = name.split('[', 1);
    found.set(whole, (found.get(whole) ?? '') + value);
  }
  return [...found.values()];
}
