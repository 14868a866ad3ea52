export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;

/** How long an access token lasts, and so how long whatever ended one has to be remembered. */
export const accessTokenMs = 15 * minuteMs;

export const fromNow = (ms: number): Date => new Date(Date.now() + ms);
