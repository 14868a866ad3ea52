import { pageOf, type Paging } from '@guardianx/contracts';
import { containing, pageWindow } from '@guardianx/platform';
import type { Collection, Document, Filter, Sort } from 'mongodb';

/** Two feeds may well bring the same record. */
export const keyOf = (feedId: string, id: string): string => `${feedId}/${id}`;

export const inAnyOf = (fields: string[], text: string | undefined) =>
  text ? { $or: fields.map((field) => ({ [field]: containing(text) })) } : {};

export async function findPage<T extends Document>(
  collection: Collection<T>,
  filter: Filter<T>,
  sort: Sort,
  paging: Paging,
) {
  const [records, total] = await Promise.all([
    collection.find(filter, { sort, ...pageWindow(paging) }).toArray(),
    collection.countDocuments(filter),
  ]);
  return { records, page: pageOf(paging, total) };
}
