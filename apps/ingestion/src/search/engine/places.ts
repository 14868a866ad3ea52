import type { SearchOrder } from '@guardianx/contracts';
import type { Listing } from './directory';

/** Where an event stands among all. Ties go by block and row, so that pages never overlap. */
export interface Place {
  time: number;
  id: string;
  row: number;
}

/** Negative when `a` comes first. */
export function comparePlaces(order: SearchOrder, a: Place, b: Place): number {
  const difference = a.time - b.time || (a.id === b.id ? a.row - b.row : a.id < b.id ? -1 : 1);
  return order === 'oldest' ? difference : -difference;
}

/** Just ahead of the first place that any of a block's events can have. */
export function placeBefore(order: SearchOrder, { id, minTime, maxTime, count }: Listing): Place {
  return order === 'oldest' ? { time: minTime, id, row: -1 } : { time: maxTime, id, row: count };
}

/** No event of the block comes after it. */
export const lastPlaceIn = (order: SearchOrder, listing: Listing): Place =>
  placeBefore(order === 'newest' ? 'oldest' : 'newest', listing);

/** Keeps the first `size` places of all that it is offered. */
export class FirstPlaces<P extends Place> {
  private places: P[] = [];
  private last: P | undefined;
  private isSorted = true;

  constructor(
    private readonly order: SearchOrder,
    private readonly size: number,
  ) {}

  /** May say yes to a place that `settle` then drops. */
  wants(place: Place): boolean {
    return !this.last || comparePlaces(this.order, place, this.last) < 0;
  }

  offer(place: P): void {
    if (!this.wants(place)) return;
    this.places.push(place);
    this.isSorted = false;
  }

  /** Sorts only when that can drop a good part, or the cost would grow with the square of the size. */
  trim(): void {
    if (this.places.length >= (this.last ? 1.25 : 1) * this.size) this.settle();
  }

  settle(): P[] {
    if (this.isSorted) return this.places;
    this.places = this.places.sort((a, b) => comparePlaces(this.order, a, b)).slice(0, this.size);
    this.last = this.places[this.size - 1];
    this.isSorted = true;
    return this.places;
  }
}
