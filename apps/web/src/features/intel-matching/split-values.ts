/** White space parts values, but not around a defanged dot. A comma does too, but not inside a URL. */
export function splitValues(text: string): string[] {
  const words = text.replace(/ ?([[({](?:\.|dot)[\])}]) ?/gi, '$1').split(/[,;]?(?:\s+|$)/);
  const values = words.flatMap((word) => (word.includes('//') ? word : word.split(/[,;]/)));
  return [...new Set(values)].filter(Boolean);
}
