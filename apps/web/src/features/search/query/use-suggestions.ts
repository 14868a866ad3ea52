import { routes } from '@guardianx/contracts';
import { completionAt, prefixTerm, quoteField, quoteValue } from '@guardianx/detection/search';
import { useUser } from '../../../api/session';
import { useSearch } from '../../../api/use-search';
import { useDebounced } from '../../../ui/use-debounced';
import { formatAtLeast } from '../../events/search-progress';
import { findFields } from '../fields/find-fields';
import { filterOf } from '../search-state';
import { useSearchState } from '../use-search-state';
import { recentQueries } from './recent-queries';

export interface Suggestion {
  key: string;
  label: string;
  note: string;
  /** The box's text once it is taken, and the caret's place in that. */
  query: string;
  caret: number;
  /** A whole query, to be run at once. */
  isWhole?: boolean;
  /** It goes on from what is being typed. */
  isBegun?: boolean;
}

const mostFields = 30;

/** Field names or values for the caret's place, and recent queries for an empty box. */
export function useSuggestions(text: string, caret: number, enabled: boolean): Suggestion[] {
  const { state } = useSearchState();
  const userId = useUser()?.id ?? '';
  const filter = filterOf({ ...state, q: undefined });
  const place = enabled ? completionAt(text, caret) : undefined;
  const field = place?.kind === 'value' ? place.field : undefined;
  const prefix = place?.prefix ?? '';

  const fields = useSearch(routes.searchFields, filter, { enabled });
  const wanted = field === undefined ? '' : prefixTerm(field, prefix);
  const q = useDebounced(wanted, 150);
  const counts = useSearch(
    routes.searchCounts,
    { ...filter, q, field: [field ?? ''], timeout: 1 },
    { enabled: q !== '' && q === wanted },
  );
  if (!place) return [];

  const insert = (label: string, piece: string, note: string): Suggestion => ({
    key: piece,
    label,
    note,
    query: text.slice(0, place.start) + piece + text.slice(place.end),
    caret: place.start + piece.length,
    isBegun: field !== undefined || prefix !== '',
  });

  if (place.kind === 'value') {
    // The answer for a shorter prefix serves until the next one comes.
    const found = counts.data?.fields.find((one) => one.field === field);
    const isExact = counts.data?.progress.state === 'complete' && found?.isExact === true;
    const space = place.end === text.length ? ' ' : '';
    return (found?.values ?? [])
      .filter(({ value }) => value.toLowerCase().startsWith(prefix.toLowerCase()))
      .sort((one, other) => Number(other.value === prefix) - Number(one.value === prefix))
      .map(({ value, count }) =>
        insert(value, quoteValue(value) + space, formatAtLeast(count, isExact)),
      );
  }

  const recent = (text.trim() ? [] : recentQueries(userId)).map((query) => ({
    key: `recent ${query}`,
    label: query,
    note: 'Recent',
    query,
    caret: query.length,
    isWhole: true,
  }));
  const names = text.trim() && !prefix ? [] : findFields(fields.data?.fields ?? [], prefix);
  return [
    ...recent,
    ...names
      .slice(0, mostFields)
      .map(({ name }) => insert(name, quoteField(name) + place.suffix, 'Field')),
  ];
}
