export const dayMs = 86_400_000;

const padded = (count: number, width: number) =>
  Array.from({ length: count }, (_, value) => String(value).padStart(width, '0'));
const twoDigits = padded(60, 2);
const minutesOfDay = twoDigits.slice(0, 24).flatMap((h) => twoDigits.map((m) => `${h}:${m}:`));
const fractions = padded(1000, 3).map((digits) => `.${digits}Z`);

let lastDay = { day: NaN, text: '' };

/** Gives what `Date#toISOString` does, several times faster for times on the same day. */
export function isoText(time: number): string {
  const day = Math.floor(time / dayMs);
  if (day !== lastDay.day) lastDay = { day, text: new Date(time).toISOString().slice(0, 11) };
  const ms = Math.floor(time - day * dayMs);
  const seconds = Math.floor(ms / 1000);
  const minute = minutesOfDay[Math.floor(seconds / 60)] ?? '';
  return lastDay.text + minute + (twoDigits[seconds % 60] ?? '') + (fractions[ms % 1000] ?? '');
}
