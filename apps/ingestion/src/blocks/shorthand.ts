// The codec is poor at finding what times have in common, so that is taken out of their column.

/** Each time as its distance from the one before. */
export const shortenTimes = (times: number[]): number[] =>
  times.map((time, row) => time - (times[row - 1] ?? 0));

export function restoreTimes(steps: number[]): number[] {
  let time = 0;
  return steps.map((step) => (time += step));
}
