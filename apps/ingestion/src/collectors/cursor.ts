import { hash } from 'node:crypto';
import { z } from 'zod';

const positionSchema = z.union([
  z.object({ link: z.string() }),
  z.object({ token: z.string(), parameter: z.string() }),
]);
/** Where a server has said that its next page is. */
export type Position = z.infer<typeof positionSchema>;

/** A log's key, its time, how many such logs are stored, and how many lie before `position`. */
const seenSchema = z.tuple([z.string(), z.number().nullable(), z.number(), z.number()]);
export type Seen = z.infer<typeof seenSchema>;

/** A pass is one reading of a server's pages, from the source's own URL on. */
export const cursorSchema = z.object({
  /** Stays the same until a page is saved, so that one fetched again after a crash is recognised. */
  round: z.string(),
  /** With none, the next poll begins a pass. */
  position: positionSchema.optional(),
  /** A digest of the page that led to `position`. */
  lastPage: z.string().optional(),
  /** Above zero where the evidence is that logs come oldest first, and below for newest first. */
  trend: z.number().default(0),
  /** Some pass has reached the end, so that nothing unread lies behind a page of known logs. */
  isComplete: z.boolean().default(false),
  /** When a log was last new, or the pass began. */
  activeAt: z.number().optional(),
  /** The time of the newest log so far. */
  newest: z.number().optional(),
  /** What `sinceParameter` sends. */
  since: z.number().optional(),
  /** After `startOver`: logs up to this time were stored, though they are no longer in `seen`. */
  storedUpTo: z.number().optional(),
  seen: z.array(seenSchema).default([]),
  /** For server-sent events. */
  lastEventId: z.string().optional(),
});
export type Cursor = z.infer<typeof cursorSchema>;

export const seenLimit = 20_000;

export const digestOf = (...parts: unknown[]): string =>
  hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 16);

export const newPass = (cursor: Cursor): Cursor => ({
  ...cursor,
  position: undefined,
  lastPage: undefined,
  activeAt: undefined,
  storedUpTo: undefined,

  seen: cursor.seen.map(([key, time, stored]) => [key, time, stored, 0]),
});

/** The time of the oldest log that is remembered, once older ones have been forgotten. */
export function forgottenUpTo({ seen }: Cursor): number | undefined {
  const times = seen.length < seenLimit ? [] : seen.flatMap(([, time]) => time ?? []);
  return times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined;
}

/** Gives up a position in mid-pass. The server may now send more than `seen` remembers. */
export const startOver = (cursor: Cursor): Cursor => ({
  ...newPass(cursor),
  isComplete: false,
  storedUpTo: cursor.trend > 0 ? forgottenUpTo(cursor) : undefined,
});

/** For a source whose URL has changed: only the memory of its logs still holds. */
export const forAnotherUrl = ({ round, seen }: Cursor): Cursor =>
  newPass(cursorSchema.parse({ round, seen }));
