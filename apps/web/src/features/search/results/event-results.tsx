import { Button, Classes } from '@blueprintjs/core';
import type { Reply, routes } from '@guardianx/contracts';
import { useState, type ReactNode } from 'react';
import type { Search } from '../../../api/use-search';
import { formatCount } from '../../../ui/format';
import { filterOf } from '../search-state';
import { useSearchState } from '../use-search-state';
import { EventGrid } from './event-grid';
import { LoadMore } from './load-more';
import { mostRows, useMoreEvents } from './use-more-events';

interface EventResultsProps {
  search: Search<Reply<typeof routes.searchEvents>>;
  empty: ReactNode;
}

export function EventResults({ search, empty }: EventResultsProps) {
  const { state } = useSearchState();
  const query = { ...filterOf(state), order: state.order };
  const more = useMoreEvents(search.data, query);
  const { events } = more;
  const { start, goBack, goOn, isAtEnd } = useRowWindow(events.length);
  const isSettled = !search.isStale && search.state !== 'running';

  if (events.length === 0) {
    if (search.state === 'complete') return empty;
    if (search.state === 'running')
      return <div className={`results-skeleton ${Classes.SKELETON}`} />;
    // A search that stopped before its first match can go on from where it was.
    const canGoOn = search.data?.nextCursor && !state.live;
    return canGoOn && <LoadMore more={more} text="Load more" end="No more events" />;
  }
  return (
    <div data-stale={search.isStale}>
      {start > 0 && (
        <div className="load-more">
          <Button text={`Back to the ${formatCount(start)} events before these`} onClick={goBack} />
        </div>
      )}
      <EventGrid
        label="Events"
        events={events.slice(start, start + mostRows)}
        listKey={JSON.stringify(query)}
      />
      {state.live && more.hasMore && <p className="load-more muted">Pause to load older events.</p>}
      {!isAtEnd && (
        <div className="load-more">
          <Button text="Load more" onClick={goOn} />
        </div>
      )}
      {isAtEnd && !state.live && isSettled && (
        <LoadMore more={more} text="Load more" end="No more events" />
      )}
    </div>
  );
}

/** Which of the loaded rows are drawn: the last ones, unless the reader has gone back. */
function useRowWindow(length: number) {
  const [moved, setMoved] = useState({ length, start: Infinity });
  const last = Math.max(0, length - mostRows);
  const start = moved.length === length ? Math.min(moved.start, last) : last;
  const moveBy = (rows: number) => setMoved({ length, start: Math.max(0, start + rows) });
  return {
    start,
    isAtEnd: start === last,
    goBack: () => moveBy(-mostRows / 2),
    goOn: () => moveBy(mostRows / 2),
  };
}
