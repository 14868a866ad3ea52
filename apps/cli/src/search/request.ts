import {
  limits,
  routes,
  type EventFilterQuery,
  type SavedSearch,
  type SearchOrder,
} from '@guardianx/contracts';
import { bothOf } from '@guardianx/detection';
import type { Api } from './api';
import type { SearchOptions } from './options';

export interface SearchRequest {
  filter: EventFilterQuery;
  order: SearchOrder;
  fields: string[] | undefined;
  countBy: string | undefined;
  sort: SavedSearch['sort'];
}

export async function findSaved(api: Api, name: string): Promise<SavedSearch> {
  const query = { search: name.trim(), pageSize: limits.pageSize };
  const response = await api.get(routes.listSavedSearches, query);
  const { searches } = routes.listSavedSearches.response.parse(await response.json());
  const found = searches.find((it) => it.name.toLowerCase() === query.search.toLowerCase());
  if (found) return found;
  const alike = searches.slice(0, 5).map((it) => `"${it.name}"`);
  const advice = alike.length > 0 ? ` Did you mean ${alike.join(' or ')}?` : '';
  throw new Error(`There is no saved search named "${name}".${advice}`);
}

function rangeOf(options: SearchOptions, saved: Partial<SavedSearch>, now: number) {
  // A tail starts where it is told to, not where a saved range does.
  const isGiven = (options.last ?? options.from ?? options.to ?? options.follow) !== undefined;
  const { from, to } = isGiven ? options : saved;
  const seconds = isGiven ? options.last : saved.lastSeconds;
  return seconds ? { from: new Date(now - seconds * 1000).toISOString() } : { from, to };
}

/** A query narrows the saved search's. Every other option takes the place of what was saved. */
export function requestOf(
  query: string | undefined,
  options: SearchOptions,
  saved: Partial<SavedSearch>,
  now: number,
): SearchRequest {
  const { source, sourceType, category, severity, subject } = { ...saved, ...options };
  const wantsEvents = options.fields ?? options.format ?? options.follow ?? options.oldestFirst;
  return {
    filter: {
      q: saved.q && query ? bothOf(saved.q, query) : (saved.q ?? '') + (query ?? ''),
      ...{ source, sourceType, category, severity, subject },
      ...rangeOf(options, saved, now),
    },
    order: options.oldestFirst ? 'oldest' : (saved.order ?? 'newest'),
    fields: options.fields ?? (saved.columns?.length ? saved.columns : undefined),
    countBy: options.countBy ?? (wantsEvents ? undefined : saved.groupBy),
    sort: options.least ? 'least' : saved.sort,
  };
}
