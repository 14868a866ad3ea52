import { searchOrders, type SearchOrder } from '@guardianx/contracts';
import { z } from 'zod';
import type { TimeRange } from '../engine/directory';
import type { Place } from '../engine/places';
import { SearchRefusal } from './request';

/** A page starts after a place, not after a number of events, so events that arrive shift nothing. */
export interface Cursor extends TimeRange {
  order: SearchOrder;
  after?: Place | undefined;
}

const place = z.tuple([z.int(), z.string(), z.int()]);
const encoded = z.tuple([z.literal(1), z.enum(searchOrders), z.int(), z.int(), place.nullable()]);

export function encodeCursor({ order, from, to, after }: Cursor): string {
  const parts = [1, order, from, to, after ? [after.time, after.id, after.row] : null];
  return Buffer.from(JSON.stringify(parts)).toString('base64url');
}

export function decodeCursor(text: string): Cursor {
  try {
    const [, order, from, to, at] = encoded.parse(
      JSON.parse(Buffer.from(text, 'base64url').toString()),
    );
    return { order, from, to, after: at ? { time: at[0], id: at[1], row: at[2] } : undefined };
  } catch {
    throw new SearchRefusal(400, 'The cursor is not valid. Give a `nextCursor` exactly as it came');
  }
}
