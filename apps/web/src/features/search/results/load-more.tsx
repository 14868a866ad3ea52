import { Button } from '@blueprintjs/core';
import { ErrorPanel } from '../../../ui/states';
import { SearchProgress } from '../../events/search-progress';
import type { MoreEvents } from './use-more-events';

interface LoadMoreProps {
  more: MoreEvents;
  text: string;
  /** Shown in place of the button when nothing is left. */
  end: string;
}

export function LoadMore({ more: { search, hasMore, loadMore }, text, end }: LoadMoreProps) {
  const isLoading = search?.state === 'running';
  return (
    <div className="load-more">
      {search && <SearchProgress searches={[search]} />}
      {search?.error && <ErrorPanel title="Failed to load more events" error={search.error} />}
      {hasMore ? (
        // Not disabled while it loads, which would take the keyboard's focus from it.
        <Button text={text} onClick={() => isLoading || loadMore()} />
      ) : (
        !isLoading && <p className="muted">{end}</p>
      )}
    </div>
  );
}
