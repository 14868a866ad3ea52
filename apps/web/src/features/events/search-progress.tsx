import { Button, ProgressBar } from '@blueprintjs/core';
import { WarningSignIcon } from '@blueprintjs/icons';
import type { Search } from '../../api/use-search';
import { formatCount } from '../../ui/format';
import './events.css';

export const formatAtLeast = (count: number, isExact: boolean): string =>
  isExact ? formatCount(count) : `≥ ${formatCount(count)}`;

function fractionOf({ state, data, isStale }: Search): number {
  // Until a new run first reports, the answer is that of the run before.
  const isOld = isStale || (state === 'running' && data?.progress.state !== 'running');
  return data && !isOld ? data.progress.fraction : 0;
}

interface SearchProgressProps {
  searches: Search[];
  onCancel?: () => void;
}

/** Says how far some searches have got, or that they stopped short. Otherwise it shows nothing. */
export function SearchProgress({ searches, onCancel }: SearchProgressProps) {
  const inState = (...states: Search['state'][]) =>
    searches.filter(({ state }) => states.includes(state));
  const running = inState('running');
  const stopped = inState('timed-out', 'cancelled');
  const fraction = Math.min(...[...running, ...stopped].map(fractionOf));
  const percent = `${Math.floor(fraction * 100)}%`;

  const cancel = () => {
    for (const search of running) search.cancel();
    onCancel?.();
  };

  if (running.length > 0) {
    return (
      <div className="search-progress" role="status">
        <span className="time">Searching… {percent}</span>
        <ProgressBar aria-label="Searched" intent="primary" stripes={false} value={fraction} />
        <Button size="small" text="Cancel" onClick={cancel} />
      </div>
    );
  }
  if (stopped.length === 0) return null;
  return (
    <div className="notice notice-warning" role="status">
      <WarningSignIcon />
      <p>
        <strong>This answer is partial.</strong> The search{' '}
        {inState('cancelled').length > 0 ? 'was cancelled' : 'ran out of time'} after {percent} of
        the events, so there may be more matches.
      </p>
      <Button
        size="small"
        text="Search longer"
        onClick={() => stopped.forEach((one) => one.searchLonger())}
      />
    </div>
  );
}
