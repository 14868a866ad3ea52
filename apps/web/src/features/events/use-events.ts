import { ownSource, routes, type Query, type Reply } from '@guardianx/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { call } from '../../api/call';
import { routeKey } from '../../api/queries';
import { toSpan, type TimeRange } from './time-range';

export type Summary = Reply<typeof routes.summariseEvents>;

export type EventFilter = Omit<Query<typeof routes.summariseEvents>, 'from' | 'to'> & {
  range: TimeRange;
};

// The key holds the preset, and each fetch works out its times: a sliding range stays one query.
const toQuery = ({ range, ...rest }: EventFilter) => ({
  ...rest,
  ...toSpan(range, Date.now()),
  // Or no dashboard would ever be empty: its reader has just signed in.
  ownSignIns: rest.source === ownSource,
});

export function useEvents(filter: EventFilter, page: number, pageSize: number) {
  return useQuery({
    queryKey: routeKey(routes.listEvents, { filter, page, pageSize }),
    queryFn: ({ signal }) =>
      call(routes.listEvents, { query: { ...toQuery(filter), page, pageSize } }, signal),
    placeholderData: keepPreviousData,
    refetchInterval: 15_000,
  });
}

export function useSummary(filter: EventFilter) {
  return useQuery({
    queryKey: routeKey(routes.summariseEvents, filter),
    queryFn: ({ signal }) => call(routes.summariseEvents, { query: toQuery(filter) }, signal),
    placeholderData: keepPreviousData,
    // It carries the list of sources, which is updated every five seconds.
    refetchInterval: ({ state }) => (state.error ? 15_000 : 5000),
  });
}
