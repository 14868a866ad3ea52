import { routes, type EventPage } from '@guardianx/contracts';
import { useState } from 'react';
import { useSearch, type SearchQuery } from '../../../api/use-search';

/** As many rows as are ever drawn for one list. */
export const mostRows = 500;

interface Loaded {
  queryKey: string;
  first: EventPage | undefined;
  between: EventPage[];
  /** Of the page that was asked for last. */
  cursor?: string;
}

/** The events of a first page and of those loaded after it. A new first page starts afresh. */
export function useMoreEvents(
  first: EventPage | undefined,
  query: SearchQuery<typeof routes.searchEvents>,
) {
  const queryKey = JSON.stringify(query);
  const fresh: Loaded = { queryKey, first, between: [] };
  const [kept, setLoaded] = useState(fresh);
  const { between, cursor } = kept.first === first && kept.queryKey === queryKey ? kept : fresh;
  const search = useSearch(
    routes.searchEvents,
    { ...query, limit: 100, cursor },
    { enabled: !!cursor },
  );
  const latest = cursor && !search.isStale && search.data ? [search.data] : [];
  const later = [...between, ...latest];
  const next = (later.at(-1) ?? first)?.nextCursor;

  return {
    events: [...(first ? [first] : []), ...later].flatMap(({ logs }) => logs),
    /** The search for the page that was asked for last. */
    search: cursor ? search : undefined,
    hasMore: Boolean(next),
    loadMore: () => {
      if (next === cursor && latest.length === 0) void search.refetch();
      else if (next) setLoaded({ ...fresh, between: later, cursor: next });
    },
  };
}

export type MoreEvents = ReturnType<typeof useMoreEvents>;
