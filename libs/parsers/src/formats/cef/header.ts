import type { Fields } from '@guardianx/contracts';

/** Reads up to `count` fields of a CEF or LEEF header, and the text that follows them. */
export function splitHeader(
  text: string,
  start: number,
  count: number,
): [fields: string[], rest: string] {
  const fields: string[] = [];
  let from = start;
  for (let at = start; at <= text.length && fields.length < count; at++) {
    if (text[at] === '\\' && at + 1 < text.length) at++;
    else if (text[at] === '|' || at === text.length) {
      const value = text.slice(from, at);
      fields.push((value.includes('\\') ? value.replace(/\\([\\|])/g, '$1') : value).trim());
      from = at + 1;
    }
  }
  return [fields, text.slice(from)];
}

/** Both headers begin with the vendor, the product, its version and the kind of event. */
export function setObserver(fields: Fields, header: string[]): void {
  ['observer.vendor', 'observer.product', 'observer.version', 'event.code'].forEach(
    (name, index) => {
      const value = header[index];
      if (value) fields[name] = value;
    },
  );
}
