import { isOwnSignIn } from '../../blocks/facets';
import type { Listing, TimeRange } from '../engine/directory';
import type { Scan } from '../engine/scan';

/** A block that grows gets a new listing, so it is looked at again. */
const ownBlocks = new WeakSet<Listing>();

/**
 * From the oldest block that holds a source's event to the newest. Signing in makes an event, and
 * must not make an empty store look as if it had been sent something.
 */
export async function sentSpan({ store, reader }: Scan): Promise<TimeRange | undefined> {
  for (;;) {
    const ends = store.directory.ends(ownBlocks);
    if (!ends) return undefined;
    const both = [...new Set([ends.oldest, ends.newest])];
    const headers = await reader.headers(both);
    const own = both.filter((_listing, at) => headers[at]?.facets.every(isOwnSignIn) ?? true);
    if (own.length === 0) return { from: ends.oldest.minTime, to: ends.newest.maxTime };
    for (const listing of own) ownBlocks.add(listing);
  }
}
