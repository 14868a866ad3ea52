export type Done = Promise<{ success: true }>;

/** The answer of a route that has nothing else to tell. */
export const done = (work: Promise<unknown>): Done => work.then(() => ({ success: true }));
