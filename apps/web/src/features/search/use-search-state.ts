import { limits } from '@guardianx/contracts';
import { withTerm } from '@guardianx/detection/search';
import { useMemo } from 'react';
import { useNavigate, useSearchParams, type NavigateOptions } from 'react-router-dom';
import { toast } from '../../ui/toast';
import { toggleColumn } from './columns';
import { readState, searchUrl, type SearchState } from './search-state';

// From the address bar: a change made a moment ago may not have rendered yet.
const current = () => readState(new URLSearchParams(location.search));

/** The search in the URL, and the ways to change it. A change is a step in the history. */
export function useSearchState() {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const state = useMemo(() => readState(params), [params]);

  /** Says whether anything changed. */
  function change(changes: Partial<SearchState>, options?: NavigateOptions): boolean {
    // Read back, so that what cannot go together is settled before it is written.
    const wanted = new URL(searchUrl({ ...current(), ...changes }), location.href);
    const url = searchUrl(readState(wanted.searchParams));
    const differs = url !== searchUrl(current());
    if (differs || options?.replace) void navigate(url, options);
    return differs;
  }

  function addTerm(term: string, options?: { negate: boolean }): void {
    const q = withTerm(current().q ?? '', term, options);
    if (q.length <= limits.queryLength) change({ q, around: undefined });
    else toast.error(`That would make the query longer than ${limits.queryLength} characters`);
  }

  return {
    state,
    change,
    addTerm,
    toggleColumn: (field: string) => change({ columns: toggleColumn(current().columns, field) }),
  };
}
