import type { Query, routes } from '@guardianx/contracts';
import { compileQuery } from '@guardianx/detection';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { fieldsOutsideStructure, openBlock, type BlockIndex } from '../blocks/block-codec';
import type { Facet } from '../blocks/facets';
import { mayContain } from '../blocks/term-filter';
import type { BlockCatalogue, Listing } from './block-catalogue';

/** Both ends are inclusive, in milliseconds. */
export type EventFilter = Omit<Query<typeof routes.summariseEvents>, 'from' | 'to'> & {
  from: number;
  to: number;
};

/** The rows of one block that a filter selects. */
export interface SelectedRows extends BlockIndex {
  listing: Listing;
  rows: number[];
}

export class SearchTimeoutError extends Error {
  override readonly name = 'SearchTimeoutError';
}

export const blocksPerRead = 32;
const deadlineMs = 30_000;

/** One filter applied to the store. It answers from headers where it can, and opens blocks where not. */
export class Selection {
  private readonly query: ReturnType<typeof compileQuery> | undefined;
  private readonly deadline = Date.now() + deadlineMs;

  constructor(
    private readonly catalogue: BlockCatalogue,
    private readonly filter: EventFilter,
  ) {
    this.query = filter.q?.trim() ? compileQuery(filter.q) : undefined;
  }

  /** The blocks that may hold a match, newest first. */
  async candidates(): Promise<Listing[]> {
    const required = this.query?.required ?? [];
    return (await this.catalogue.list(this.filter.from, this.filter.to)).filter(
      ({ facets, terms }) =>
        facets.some((facet) => this.takes(facet)) &&
        required.every(({ field, value }) => mayContain(terms, field, value)),
    );
  }

  /** A block's matches as its header counts them, or undefined where only its rows can tell. */
  countedFacets({ minTime, maxTime, facets }: Listing): Facet[] | undefined {
    const isInside = minTime >= this.filter.from && maxTime <= this.filter.to;
    return isInside && !this.query ? facets.filter((facet) => this.takes(facet)) : undefined;
  }

  async *rowsOf(listings: Listing[]): AsyncGenerator<SelectedRows> {
    for (let start = 0; start < listings.length; start += blocksPerRead) {
      if (Date.now() > this.deadline) {
        throw new SearchTimeoutError(
          `The search took over ${deadlineMs / 1000} seconds. Narrow its time range.`,
        );
      }
      yield* this.rowsOfFew(listings.slice(start, start + blocksPerRead));
    }
  }

  private async *rowsOfFew(listings: Listing[]): AsyncGenerator<SelectedRows> {
    const { query } = this;
    if (!query) {
      const indexes = await this.catalogue.readIndexes(listings);
      for (const listing of listings) {
        const index = indexes.get(listing.id);
        if (index) yield this.select(listing, index, () => true);
      }
      return;
    }
    const withStructure = query.fields.some((field) => !fieldsOutsideStructure.includes(field));
    const blocks = await this.catalogue.read(listings, { withStructure });
    for (const listing of listings) {
      const block = blocks.get(listing.id);
      if (!block) continue;
      const { eventAt, ...index } = openBlock(block);
      yield this.select(listing, index, (row) => query.matches(eventAt(row)));
      // Other people's searches share this thread.
      await nextTurn();
    }
  }

  private select(
    listing: Listing,
    { times, facetOfRow }: BlockIndex,
    matches: (row: number) => boolean,
  ): SelectedRows {
    const { from, to } = this.filter;
    const taken = listing.facets.map((facet) => this.takes(facet));
    const rows: number[] = [];
    for (let row = 0; row < listing.count; row++) {
      const time = times[row] ?? NaN;
      if (time >= from && time <= to && taken[facetOfRow[row] ?? -1] && matches(row))
        rows.push(row);
    }
    return { listing, times, facetOfRow, rows };
  }

  takes(facet: Facet): boolean {
    const { source, sourceType, category, severity, subject } = this.filter;
    return (
      isSame(source, facet.source) &&
      isSame(sourceType, facet.sourceType) &&
      isSame(category, facet.category) &&
      isSame(severity, facet.severity) &&
      (subject === undefined || facet.subjects.includes(subject))
    );
  }
}

function isSame(wanted: string | undefined, value: string | undefined): boolean {
  return wanted === undefined || wanted.toLowerCase() === value?.toLowerCase();
}
