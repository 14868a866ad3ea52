/** The number that the digits from `start` to `end` spell, or NaN. It spares a slice and a `Number`. */
export function digitsAt(text: string, start: number, end: number): number {
  let value = start < end ? 0 : NaN;
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (!(digit >= 0 && digit <= 9)) return NaN;
    value = value * 10 + digit;
  }
  return value;
}
