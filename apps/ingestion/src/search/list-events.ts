import {
  pageOf,
  type Paging,
  type Reply,
  type routes,
  type SecurityEvent,
} from '@guardianx/contracts';
import { openBlock } from '../blocks/block-codec';
import type { BlockCatalogue, Listing } from './block-catalogue';
import { blocksPerRead, Selection, type EventFilter } from './selection';

interface Place {
  time: number;
  listing: Listing;
  row: number;
}

/** Newest first. Ties go by block and row, so that pages never overlap. */
function newestFirst(a: Place, b: Place): number {
  return (
    b.time - a.time ||
    (a.listing === b.listing ? b.row - a.row : a.listing.id < b.listing.id ? 1 : -1)
  );
}

/** Keeps the newest `size` places of all that it is offered. */
class Newest {
  private places: Place[] = [];
  private last: Place | undefined;

  constructor(private readonly size: number) {}

  wants(place: Place): boolean {
    return !this.last || newestFirst(place, this.last) < 0;
  }

  offer(place: Place): void {
    if (this.wants(place)) this.places.push(place);
  }

  settle(): Place[] {
    this.places = this.places.sort(newestFirst).slice(0, this.size);
    this.last = this.places[this.size - 1];
    return this.places;
  }
}

async function readEvents(catalogue: BlockCatalogue, places: Place[]): Promise<SecurityEvent[]> {
  const events = new Map<Place, SecurityEvent>();
  const unread = [...new Set(places.map(({ listing }) => listing))];
  while (unread.length > 0) {
    for (const [id, block] of await catalogue.read(unread.splice(0, blocksPerRead), {
      withStructure: true,
    })) {
      const { eventAt } = openBlock(block);
      for (const place of places)
        if (place.listing.id === id) events.set(place, eventAt(place.row));
    }
  }
  return places.flatMap((place) => events.get(place) ?? []);
}

export async function listEvents(
  catalogue: BlockCatalogue,
  filter: EventFilter,
  paging: Paging,
): Promise<Reply<typeof routes.listEvents>> {
  const selection = new Selection(catalogue, filter);
  const newest = new Newest(paging.page * paging.pageSize);
  let total = 0;
  let toOpen: Listing[] = [];
  // The first page usually lies in the first block or two, so start small.
  let readSize = 2;

  const openPending = async () => {
    for await (const { listing, times, rows } of selection.rowsOf(toOpen)) {
      total += rows.length;
      for (const row of rows) newest.offer({ time: times[row] ?? 0, listing, row });
    }
    toOpen = [];
    readSize = Math.min(blocksPerRead, readSize * 2);
    return newest.settle();
  };

  for (const listing of await selection.candidates()) {
    const facets = selection.countedFacets(listing);
    if (facets && !newest.wants({ time: listing.maxTime, listing, row: listing.count })) {
      for (const { count } of facets) total += count;
    } else if (toOpen.push(listing) === readSize) {
      await openPending();
    }
  }
  const places = (await openPending()).slice((paging.page - 1) * paging.pageSize);
  return { logs: await readEvents(catalogue, places), ...pageOf(paging, total) };
}
