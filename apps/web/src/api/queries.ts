import type { Reply, RouteInput, RouteSpec } from '@guardianx/contracts';
import { QueryClient, useQuery, type Query, type UseQueryOptions } from '@tanstack/react-query';
import { call } from './call';
import { isRefusal } from './http';
import { session } from './session';

export const queryClient = new QueryClient({
  defaultOptions: {
    // A browser that thinks it is offline can still reach a server on the same machine.
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && !isRefusal(error),
      refetchOnWindowFocus: true,
      refetchOnReconnect: true,
    },
    mutations: { networkMode: 'always' },
  },
});

// What one user fetched must not be shown to the next.
session.subscribe(() => {
  if (session.get().status !== 'signed-in') {
    queryClient.removeQueries({ predicate: ({ meta }) => meta?.access !== 'public' });
  }
});

export const routeKey = (route: RouteSpec, input: unknown = {}) => [route.path, input];

/** Selects the queries of a list route and of every route below its path. */
export const under = (route: RouteSpec) => ({
  predicate: ({ queryKey: [path] }: Query) => String(path).startsWith(route.path),
});

export const refetchUnder = (route: RouteSpec) => queryClient.invalidateQueries(under(route));

type Options<R extends RouteSpec> = Omit<UseQueryOptions<Reply<R>>, 'queryKey' | 'queryFn'>;

/** The cached answer of a GET route. */
export function useRoute<R extends RouteSpec>(
  route: R,
  input: RouteInput<R> = {},
  options: Options<R> = {},
) {
  return useQuery<Reply<R>>({
    queryKey: routeKey(route, input),
    queryFn: ({ signal }) => call(route, input, signal),
    meta: { access: route.access },
    ...options,
  });
}
