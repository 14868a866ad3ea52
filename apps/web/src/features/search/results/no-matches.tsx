import { Button } from '@blueprintjs/core';
import { HistoryIcon, SearchIcon } from '@blueprintjs/icons';
import { adviceOn } from '@guardianx/detection/search';
import { EmptyState } from '../../../ui/states';
import { describeSpan } from '../../events/time-range';
import type { Summary } from '../../events/use-events';
import { filterNames, noFilters } from '../search-state';
import { useSearchState } from '../use-search-state';

export function NoMatches({ summary }: { summary: Summary | undefined }) {
  const { state, change } = useSearchState();
  const stored = summary?.stored;
  const reachesOutside = stored && (stored.from < summary.from || stored.to > summary.to);

  return (
    <EmptyState
      icon={<SearchIcon />}
      title={state.live ? 'Waiting for events' : 'No events match'}
      actions={
        <>
          {reachesOutside && (
            <Button
              intent="primary"
              icon={<HistoryIcon />}
              text="Search all stored events"
              title={describeSpan(stored)}
              onClick={() => change({ range: stored })}
            />
          )}
          {filterNames.some((name) => state[name]) && (
            <Button text="Remove the filters" onClick={() => change(noFilters)} />
          )}
        </>
      }
    >
      {stored === null
        ? 'No source has sent an event yet.'
        : (adviceOn(state.q ?? '') ??
          (state.q?.includes(':') &&
            'field:value matches a whole value. For a part of one, write field:*part*.'))}
    </EmptyState>
  );
}
