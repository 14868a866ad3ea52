import { Button, SegmentedControl } from '@blueprintjs/core';
import { SortAscIcon, SortDescIcon } from '@blueprintjs/icons';
import type { Reply, routes } from '@guardianx/contracts';
import type { Search } from '../../../api/use-search';
import { formatGap } from '../../../ui/format';
import { formatAtLeast } from '../../events/search-progress';
import type { SearchState } from '../search-state';
import { useSearchState } from '../use-search-state';

const views = [
  { value: 'events', label: 'Events' },
  { value: 'counts', label: 'Counts' },
  { value: 'chart', label: 'Chart' },
];

interface ResultsBarProps {
  summary: Search<Reply<typeof routes.searchSummary>>;
  page: Search<Reply<typeof routes.searchEvents>> | undefined;
}

/** The first page often comes before the count, and knows a lower bound or even the total. */
function totalOf({ summary, page }: ResultsBarProps) {
  const counted = summary.data;
  const paged = page?.isStale ? undefined : page?.data;
  if (counted?.progress.state === 'complete' && !(summary.isStale && paged)) {
    return { count: counted.total, isExact: true, isStale: summary.isStale };
  }
  if (paged?.isTotalExact) return { count: paged.total, isExact: true };
  const bounds = [paged, summary.isStale ? undefined : counted].flatMap((one) => one?.total ?? []);
  return bounds.length > 0 ? { count: Math.max(...bounds), isExact: false } : undefined;
}

export function ResultsBar(props: ResultsBarProps) {
  const { state, change } = useSearchState();
  const total = totalOf(props);
  const { summary } = props;
  const took = summary.state === 'complete' ? summary.data?.progress.tookMs : undefined;
  const isNewest = state.order === 'newest';

  return (
    <div className="panel-bar results-bar">
      <h2 className="time" aria-live={state.live ? 'off' : 'polite'} data-stale={total?.isStale}>
        {total
          ? `${formatAtLeast(total.count, total.isExact)} ${total.count === 1 ? 'event' : 'events'}`
          : 'Events'}
      </h2>
      {state.live ? (
        <span className="chip">
          <span className="mark round live-mark" />
          Live
        </span>
      ) : (
        took !== undefined && <span className="muted time">in {formatGap(Math.ceil(took))}</span>
      )}
      <div className="row push">
        {state.view === 'events' && (
          <Button
            variant="minimal"
            size="small"
            icon={isNewest ? <SortDescIcon size={14} /> : <SortAscIcon size={14} />}
            text={isNewest ? 'Newest first' : 'Oldest first'}
            title="Reverse the order"
            onClick={() => change({ order: isNewest ? 'oldest' : 'newest' })}
          />
        )}
        <SegmentedControl
          aria-label="View"
          size="small"
          options={views}
          value={state.view}
          onValueChange={(view) => change({ view: view as SearchState['view'] })}
        />
      </div>
    </div>
  );
}
