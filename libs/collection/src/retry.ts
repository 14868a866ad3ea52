const longestBackoffMs = 60_000;

/** A server that asks for more is asked again after this, in case it has made a mistake. */
export const longestRetryAfterMs = 3600_000;

/** The jitter keeps collectors that failed together from coming back together. */
export const backoffMs = (failures: number, longestMs = longestBackoffMs): number =>
  Math.min(longestMs, 1000 * 2 ** failures) * (0.75 + Math.random() / 4);
