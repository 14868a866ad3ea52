import { inflate } from '@guardianx/platform/packing';
import { ObjectId, type Collection, type Db } from 'mongodb';
import {
  assertKnownFormat,
  blockColumnsOf,
  blocksOf,
  type BlockDocument,
  type ColumnsDocument,
} from '../../blocks/block';
import type { Facet } from '../../blocks/facets';
import { partsFor, readPart, type OpenBlock, type PartName, type Parts } from '../../blocks/parts';

import { BlockCache, type CacheVisit, type Sized } from './block-cache';
import type { Listing } from './directory';

export interface Header extends Pick<BlockDocument, 'v' | 'count' | 'demo'> {
  facets: Facet[];
}

export interface StoredFilter {
  v: number;
  bits: Uint8Array | undefined;
}

export interface Block {
  listing: Listing;
  header: Header;
}

/** The sum of the sizes below. */
const usualMiB = 264;

/** What the searches of one thread share. These sizes, in MiB, bound its memory. */
export class Caches {
  readonly headers: BlockCache<Header>;
  readonly terms: BlockCache<StoredFilter>;
  readonly grams: BlockCache<StoredFilter>;
  readonly indexes: BlockCache<unknown>;
  readonly columns: BlockCache<unknown>;
  /** The rows that a query matches. A page asks several things of one query, and again when live. */
  readonly matches: BlockCache<Uint16Array>;

  constructor(mebibytes = usualMiB) {
    const scale = mebibytes / usualMiB;
    this.headers = new BlockCache(48 * scale);
    this.terms = new BlockCache(64 * scale);
    this.grams = new BlockCache(48 * scale);
    this.indexes = new BlockCache(32 * scale, 0.6);
    this.columns = new BlockCache(48 * scale, 0.4);
    this.matches = new BlockCache(24 * scale, 0.6);
  }
}

async function fetchById<T extends { _id: ObjectId }>(
  collection: Collection<T>,
  listings: Listing[],
  keys: string[],
): Promise<Map<string, T>> {
  if (listings.length === 0) return new Map();
  const ids = listings.map(({ id }) => ObjectId.createFromHexString(id));
  const projection = Object.fromEntries(['count', ...keys].map((key) => [key, 1]));
  const documents = await (collection as unknown as Collection)
    .find({ _id: { $in: ids } }, { projection, batchSize: ids.length + 1 })
    .toArray();
  return new Map(documents.map((document) => [document._id.toHexString(), document as T]));
}

/** One search's way to blocks. For a block that was deleted since it was listed, it gives undefined. */
export class BlockReader {
  private readonly visits;
  private readonly namesOfFields = new Map<readonly string[] | undefined, PartName[][]>();

  constructor(
    private readonly db: Db,
    { headers, terms, grams, indexes, columns }: Caches,
  ) {
    this.visits = {
      headers: headers.visit(),
      terms: terms.visit(),
      grams: grams.visit(),
      indexes: indexes.visit(),
      columns: columns.visit(),
    };
  }

  headers(listings: Listing[]): Promise<(Header | undefined)[]> {
    return this.through(this.visits.headers, listings, ['demo', 'facets'], (document) => {
      const { v, count, demo, facets } = document;
      return {
        value: { v, count, demo, facets: JSON.parse(facets) as Facet[] },
        bytes: 2 * facets.length,
      };
    });
  }

  filters(kind: 'terms' | 'grams', listings: Listing[]): Promise<(StoredFilter | undefined)[]> {
    return this.through(this.visits[kind], listings, [kind], ({ v, [kind]: bytes }) => ({
      // A copy, or the cache would hold on to the whole reply that the bytes are a view of.
      value: { v, bits: bytes && new Uint8Array(bytes) },
      bytes: bytes?.length ?? 0,
    }));
  }

  /**
   * Fetches the parts that hold each block's fields, or with none its whole events. Each is unpacked
   * when it is first read. So a search pays neither for the rest of a block that has no match, nor
   * for the text that another search of the same page has just matched.
   */
  async fetch<B extends Block>(
    blocks: B[],
    fieldsOf: (block: B) => readonly string[] | undefined,
  ): Promise<(block: B) => OpenBlock | undefined> {
    const wanted = new Map(
      blocks.map((block) => [block, this.cachedParts(block, fieldsOf(block))]),
    );
    const lacking = [...wanted].filter(([, { missing }]) => missing.length > 0);
    const keys = [...new Set(lacking.flatMap(([, { missing }]) => missing))].map(
      (name) => `columns.${name}`,
    );
    const inFormat = (isFirst: boolean) =>
      lacking
        .filter(([{ header }]) => (header.v === 1) === isFirst)
        .map(([{ listing }]) => listing);
    const [first, later] = await Promise.all([
      fetchById(blocksOf(this.db), inFormat(true), keys),
      fetchById(blockColumnsOf(this.db), inFormat(false), keys),
    ]);

    return (block) => {
      const { id, count } = block.listing;
      const { parts = {}, missing = [] } = wanted.get(block) ?? {};
      const document = first.get(id) ?? later.get(id);
      if (missing.length > 0 && !document) return undefined;
      for (const name of missing)
        defineLazily(parts, name, () => {
          const [visit, key] = [this.visitFor(name), `${id}/${name}`];
          return visit.get(key, count) ?? visit.set(key, unpacked(name, document));
        });
      return { count, facets: block.header.facets, parts: parts as Parts };
    };
  }

  /** A search asks for the same few lists of fields in block after block. */
  private partNames(format: number, fields: readonly string[] | undefined): PartName[] {
    const byFormat = this.namesOfFields.get(fields) ?? [];
    this.namesOfFields.set(fields, byFormat);
    return (byFormat[format] ??= partsFor(format, fields));
  }

  private visitFor(name: PartName): CacheVisit<unknown> {
    return name === 'index' ? this.visits.indexes : this.visits.columns;
  }

  private cachedParts({ listing, header }: Block, fields: readonly string[] | undefined) {
    const parts: Partial<Record<PartName, unknown>> = {};
    const missing: PartName[] = [];
    for (const name of this.partNames(header.v, fields)) {
      parts[name] = this.visitFor(name).get(`${listing.id}/${name}`, listing.count);
      if (!parts[name]) missing.push(name);
    }
    return { parts, missing };
  }

  private async through<T>(
    visit: CacheVisit<T>,
    listings: Listing[],
    keys: string[],
    read: (document: BlockDocument) => Omit<Sized<T>, 'count'>,
  ): Promise<(T | undefined)[]> {
    const cached = listings.map(({ id, count }) => visit.get(id, count));
    if (!cached.includes(undefined)) return cached;
    const missing = listings.filter((_listing, at) => !cached[at]);
    const documents = await fetchById(blocksOf(this.db), missing, ['v', ...keys]);
    return listings.map(({ id }, at) => {
      const document = documents.get(id);
      if (!document) return cached[at];
      assertKnownFormat(document);
      return visit.set(id, { ...read(document), count: document.count });
    });
  }
}

function defineLazily(target: object, key: string, make: () => unknown): void {
  Object.defineProperty(target, key, {
    configurable: true,
    get: () => {
      const value = make();
      Object.defineProperty(target, key, { value });
      return value;
    },
  });
}

function unpacked(
  name: PartName,
  { columns, count = 0 }: Partial<ColumnsDocument> = {},
): Sized<unknown> {
  const bytes = columns?.[name];
  // A part of values is not stored where no key falls into it.
  if (!bytes) return { value: [], count, bytes: 0 };
  const text = inflate(bytes);
  // V8 keeps ASCII in a byte for each character. Parsed, a number or a short value takes far more.
  const width = Buffer.byteLength(text) === text.length ? 1 : 2;
  const isParsed = !/^(messages|outlines|values)/.test(name);
  // Lines have their offsets, and the few columns that get searched have a code for each row.
  const size = isParsed ? 3 * text.length + 32 * count : width * text.length + 12 * count;
  return { value: readPart(name, text), count, bytes: size };
}
