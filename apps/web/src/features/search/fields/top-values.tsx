import { Classes } from '@blueprintjs/core';
import { routes } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useSearch } from '../../../api/use-search';
import { formatAtLeast } from '../../events/search-progress';
import { ShareBar } from '../../../ui/share';
import { FilterButtons } from '../field-buttons';
import { Value } from '../results/value';
import { filterOf, searchUrl } from '../search-state';
import { useLiveTail } from '../use-live-tail';
import { useSearchState } from '../use-search-state';

export function TopValues({ field }: { field: string }) {
  const { state } = useSearchState();
  const search = useSearch(routes.searchCounts, { ...filterOf(state), field: [field], limit: 5 });
  useLiveTail(search, state.live, 5000);
  const { data, error } = search;
  const counts = data?.fields[0];
  if (error) return <p className="top-values muted">{error.message}</p>;
  if (!counts && search.state === 'cancelled') {
    return (
      <p className="top-values muted">
        Cancelled.
        <button className="link-button" onClick={search.searchLonger}>
          Count again
        </button>
      </p>
    );
  }
  if (!counts) return <div className={`top-values ${Classes.SKELETON}`}>Counting</div>;
  const isExact = counts.isExact && data.progress.state === 'complete';

  return (
    <div
      className="top-values"
      role="group"
      aria-label={`Top values of ${field}`}
      data-stale={search.isStale}
    >
      {counts.values.map(({ value, count }) => (
        <div key={value}>
          <div className="cell-line">
            <span className="truncate" title={value}>
              <Value field={field} value={value} range={state.range} />
            </span>
            <span className="muted time push">{formatAtLeast(count, isExact)}</span>
            <FilterButtons field={field} value={value} />
          </div>
          <ShareBar share={count / data.total} />
        </div>
      ))}
      <p className="cell-line muted">
        {formatAtLeast(counts.distinct, isExact)} {counts.distinct === 1 ? 'value' : 'values'}
        <Link className="push" to={searchUrl({ ...state, view: 'counts', groupBy: field })}>
          Count by this field
        </Link>
      </p>
    </div>
  );
}
