import type { SavedSearch } from '@guardianx/contracts';
import { toSliding } from '../../events/time-range';
import { blankSearch, filterOf, type SearchState } from '../search-state';

/** What is saved of a search. One that has a `groupBy` opens as counts. */
export function definitionOf(state: SearchState) {
  const { columns, order, view, groupBy, sort } = state;
  return { ...filterOf(state), columns, order, ...(view !== 'events' && { groupBy, view, sort }) };
}

export function stateOf(saved: SavedSearch): SearchState {
  const { q, severity, category, source, sourceType, subject, from, to, lastSeconds } = saved;
  const span = (from ?? to) ? { from, to } : blankSearch.range;
  return {
    ...blankSearch,
    q: q || undefined,
    severity,
    category,
    source,
    sourceType,
    subject,
    range: lastSeconds ? toSliding(lastSeconds) : span,
    columns: saved.columns?.length ? saved.columns : blankSearch.columns,
    order: saved.order ?? blankSearch.order,
    view: saved.groupBy ? (saved.view ?? 'counts') : 'events',
    groupBy: saved.groupBy ?? blankSearch.groupBy,
    sort: saved.sort ?? blankSearch.sort,
    saved: saved.id,
  };
}

export const differs = (state: SearchState, saved: SavedSearch): boolean =>
  JSON.stringify(definitionOf(state)) !== JSON.stringify(definitionOf(stateOf(saved)));
