import { cell } from '@guardianx/contracts';
import type { Block } from '../engine/block-reader';
import { comparePlaces, FirstPlaces, lastPlaceIn, placeBefore, type Place } from '../engine/places';
import { Scan, type Candidate, type EventStore } from '../engine/scan';
import type { SearchRun } from '../engine/search-run';
import type { EventFilter } from '../engine/sieve';
import type { Cursor } from './cursor';

export interface Match extends Place {
  block: Block;
}

/** Finds where the first `size` matches after a cursor are. */
export class PlaceFinder {
  readonly scan: Scan;
  /** The matches after the cursor that were met on the way. */
  total = 0;
  private readonly first: FirstPlaces<Match>;

  constructor(
    store: EventStore,
    filter: Omit<EventFilter, 'from' | 'to'>,
    private readonly cursor: Cursor,
    run: SearchRun,
    size: number,
  ) {
    const { order, after, from, to } = cursor;
    const rest =
      order === 'newest'
        ? { from, to: Math.min(to, after?.time ?? to) }
        : { from: Math.max(from, after?.time ?? from), to };
    this.scan = new Scan(store, { ...filter, ...rest }, run);
    this.first = new FirstPlaces(order, size);
  }

  /** Stops once it has them, unless every match is to be counted. */
  async find({ countAll = false } = {}): Promise<void> {
    const { first, cursor } = this;
    const { order, after } = cursor;
    const isBeyond = (listing: Block['listing']) => !first.wants(placeBefore(order, listing));
    const countClosed = ({ listing, header, verdicts, isSettled }: Candidate) => {
      if (!isSettled || !isBeyond(listing)) return false;
      header.facets.forEach(({ count }, at) => (this.total += verdicts[at] ? count : 0));
      return true;
    };

    // Many blocks can lie in the cursor's own millisecond, as those of a file without times do.
    const isPassed = ({ listing }: Candidate) =>
      after !== undefined && comparePlaces(order, lastPlaceIn(order, listing), after) <= 0;

    await this.scan.visit({
      order,
      ...(countAll ? { onCandidate: countClosed } : { onCandidate: isPassed, isDone: isBeyond }),
      onMatches: ({ listing, header, block: { parts }, rows }) => {
        const block = { listing, header };
        for (const row of rows) {
          const match = { time: cell(parts.index.times, row), id: listing.id, row, block };
          if (after && comparePlaces(order, match, after) <= 0) continue;
          this.total++;
          first.offer(match);
        }
        first.trim();
      },
    });
  }

  /** All before this place has been searched. Undefined once everything has. */
  get frontier(): Place | undefined {
    const { order, after } = this.cursor;
    const reached = this.scan.next && placeBefore(order, this.scan.next);
    return reached && after && comparePlaces(order, reached, after) < 0 ? after : reached;
  }

  /** The matches whose order is certain: no block that is still closed can hold an earlier one. */
  matches(): Match[] {
    const { frontier, cursor } = this;
    return this.first
      .settle()
      .filter((match) => !frontier || comparePlaces(cursor.order, match, frontier) < 0);
  }
}
