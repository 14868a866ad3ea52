import { Button } from '@blueprintjs/core';
import { routes, type SavedSearch } from '@guardianx/contracts';
import { useRef } from 'react';
import { ApiError, hasStatus } from '../../api/http';
import { cancelSearches, rerunSearches, useSearch } from '../../api/use-search';
import { ErrorPanel, Loading } from '../../ui/states';
import { SearchProgress } from '../events/search-progress';
import { Histogram } from '../events/histogram';
import { AroundDrawer } from './around/around-drawer';
import { CountsView } from './counts/counts-view';
import { FieldList } from './fields/field-list';
import { QueryBar } from './query/query-bar';
import { EventResults } from './results/event-results';
import { NoMatches } from './results/no-matches';
import { ResultsBar } from './results/results-bar';
import { useSavedSearch } from './saved/use-saved-search';
import { SearchHeader } from './search-header';
import { filterOf } from './search-state';
import './search.css';
import { useLiveTail } from './use-live-tail';
import { useSearchState } from './use-search-state';

const groupsShown = 100;

export default function SearchPage() {
  const { saved, isOpening } = useSavedSearch();
  return isOpening ? <Loading /> : <Hunt saved={saved} />;
}

function Hunt({ saved }: { saved: SavedSearch | undefined }) {
  const { state, change } = useSearchState();
  const { view, order, groupBy, sort, live, around } = state;
  const filter = filterOf(state);
  const panel = useRef<HTMLElement>(null);

  const events = useSearch(
    routes.searchEvents,
    { ...filter, order },
    { enabled: view === 'events' },
  );
  const counts = useSearch(
    routes.searchCounts,
    { ...filter, field: [groupBy], sort, limit: groupsShown },
    { enabled: view !== 'events' },
  );
  const summary = useSearch(routes.searchSummary, filter);
  const fields = useSearch(routes.searchFields, filter);
  const results = view === 'events' ? events : counts;
  useLiveTail(results, live);
  useLiveTail(summary, live, 2000);
  useLiveTail(fields, live, 10_000);

  const error = results.error ?? summary.error;
  const refusal = error instanceof ApiError && error.offset !== undefined ? error : undefined;
  const stop = () => {
    cancelSearches();
    change({ live: false });
  };
  const empty = <NoMatches summary={summary.isStale ? undefined : summary.data} />;
  const isCounted = summary.state === 'complete';

  return (
    <>
      <SearchHeader saved={saved} total={isCounted ? summary.data?.total : undefined} />
      <QueryBar refusal={refusal} onRunAgain={() => void rerunSearches()} />
      <div className="hunt">
        <Button
          className="skip-button"
          text="Skip to the results"
          onClick={() => panel.current?.focus()}
        />
        <FieldList fields={fields} />
        <section ref={panel} tabIndex={-1} className="panel results" aria-label="Results">
          <ResultsBar summary={summary} page={view === 'events' ? events : undefined} />
          <SearchProgress searches={[results, summary]} onCancel={stop} />
          {error && !refusal && (
            <ErrorPanel
              title={hasStatus(error, 400) ? 'This search cannot run' : 'The search failed'}
              error={error}
              onRetry={rerunSearches}
            />
          )}
          {summary.data && summary.data.total > 0 && (
            <div data-stale={summary.isStale}>
              <Histogram summary={summary.data} onZoom={(range) => change({ range })} />
            </div>
          )}
          {view === 'events' ? (
            <EventResults search={events} empty={empty} />
          ) : (
            <CountsView search={counts} fields={fields} empty={empty} />
          )}
        </section>
      </div>
      {around && <AroundDrawer around={around} />}
    </>
  );
}
