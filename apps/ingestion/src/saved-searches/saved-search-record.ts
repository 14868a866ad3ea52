import type { Body, routes, SavedSearch } from '@guardianx/contracts';
import type { Collection, Db } from 'mongodb';

export type Definition = Body<typeof routes.createSavedSearch>;

export interface SavedSearchRecord {
  _id: string;
  v: 1;
  definition: Definition;
  author: string;
  updatedAt: Date;
}

export const savedSearchesOf = (db: Db): Collection<SavedSearchRecord> =>
  db.collection('saved-searches');

export function toSavedSearch(record: SavedSearchRecord): SavedSearch {
  const { _id: id, definition, author, updatedAt } = record;
  return { id, ...definition, author, updatedAt: updatedAt.toISOString() };
}
