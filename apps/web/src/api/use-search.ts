import {
  limits,
  type Progress,
  type Query,
  type Reply,
  type RouteInput,
  type routes,
} from '@guardianx/contracts';
import { hashKey, useQuery } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { openCall } from './call';
import { hasStatus } from './http';
import { readProgress } from './progress-lines';
import { queryClient, routeKey } from './queries';

type SearchRoute =
  (typeof routes)[`search${'Events' | 'Summary' | 'Counts' | 'Fields' | 'Around'}`];

/** `lastSeconds` becomes `from` at each run, so that a sliding range stays one query. */
export type SearchQuery<R extends SearchRoute> = Partial<Query<R>> & { lastSeconds?: number };

export interface Search<Answer = { progress: Progress }> {
  /** The answer so far. While a new search has none yet, that of the one before. */
  data: Answer | undefined;
  /** `data` answers an earlier query. */
  isStale: boolean;
  error: Error | null;
  /** Unless it is `complete`, counts are lower bounds. */
  state: Progress['state'] | 'cancelled' | 'failed' | 'idle';
  /** Stops the search, and keeps what it has found. */
  cancel: () => void;
  /** Runs it again. If it is running, that run is waited for. */
  refetch: () => Promise<unknown>;
  /** Runs it again unseen: a complete answer stays until the next one replaces it. */
  renew: () => Promise<void>;
  /** Runs it again with the longest deadline there is. */
  searchLonger: () => void;
}

export const withStart = <Q extends { lastSeconds?: number }>({ lastSeconds, ...query }: Q) =>
  lastSeconds === undefined
    ? query
    : { ...query, from: new Date(Date.now() - lastSeconds * 1000).toISOString() };

// By query, since several components may share one.
const running = new Map<string, AbortController>();

export const cancelSearches = (): void => running.forEach((one) => one.abort());

/** Runs again every search that is on the page, and joins those that are under way. */
export const rerunSearches = (): Promise<void> =>
  queryClient.refetchQueries(
    { type: 'active', predicate: ({ meta }) => meta?.isSearch === true },
    { cancelRefetch: false },
  );

interface RunOptions {
  timeout?: number;
  isRenewal?: boolean;
}

/** Resolves to null when it is cancelled before any answer. */
async function run<R extends SearchRoute>(
  route: R,
  query: SearchQuery<R>,
  unwanted: AbortSignal,
  { isRenewal, ...deadline }: RunOptions,
) {
  type Answer = Reply<R> & { progress: Progress };
  const key = routeKey(route, query);
  const hash = hashKey(key);
  const cached = () => queryClient.getQueryData<Answer | null>(key) ?? null;
  let found: Answer | null = null;
  const cancelled = new AbortController();
  running.set(hash, cancelled);
  unwanted.addEventListener('abort', () => cancelled.abort());

  const input = { query: { ...withStart(query), ...deadline, progress: true } } as RouteInput<R>;
  try {
    const response = await openCall(route, input, cancelled.signal);
    return await readProgress<Answer>(response, (answer) => {
      found = answer;
      const staysWhole = isRenewal && cached()?.progress.state === 'complete';
      if (!staysWhole) queryClient.setQueryData(key, answer);
    });
  } catch (error) {
    // What an earlier run found must not pass for this one's answer.
    if (cancelled.signal.aborted) return isRenewal ? cached() : found;
    throw error;
  } finally {
    if (running.get(hash) === cancelled) running.delete(hash);
  }
}

/** Runs a search and follows its progress. Leaving the page, or another query, ends it. */
export function useSearch<R extends SearchRoute>(
  route: R,
  query: SearchQuery<R>,
  { enabled = true } = {},
): Search<Reply<R>> {
  const queryKey = routeKey(route, query);
  const starting = useRef<RunOptions>({});
  const [isRenewing, setRenewing] = useState(false);
  const result = useQuery({
    queryKey,
    queryFn: ({ signal }) => run(route, query, signal, starting.current),
    enabled,
    meta: { isSearch: true },
    // A search can be long, and its results should not move while they are read.
    retry: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 60_000,
  });
  const { error, isFetching } = result;
  const own = result.data ?? undefined;
  const [latest, setLatest] = useState(own);
  if (own && own !== latest) setLatest(own);
  // Cancelled or failed with nothing to show: another query's answer would be taken for its own.
  if (!own && latest && enabled && !isFetching) setLatest(undefined);

  function state(): Search['state'] {
    const isWhole = own?.progress.state === 'complete';
    if (isFetching && !(isRenewing && isWhole)) return 'running';
    if (error) return 'failed';
    if (isWhole) return 'complete';
    if (own?.progress.state === 'timed-out') return 'timed-out';
    return enabled ? 'cancelled' : 'idle';
  }

  /** `refetch` calls the query function before it returns, unless it joins a run under way. */
  function start(options: RunOptions = {}) {
    starting.current = options;
    const ended = result.refetch({ cancelRefetch: false });
    starting.current = {};
    return ended;
  }

  return {
    data: own ?? latest,
    isStale: !own && latest !== undefined,
    error,
    state: state(),
    cancel: () => running.get(hashKey(queryKey))?.abort(),
    refetch: () => start(),
    searchLonger: () => void start({ timeout: limits.searchSeconds }),
    async renew() {
      if (hasStatus(error, 400)) return;
      // A run that has set out may miss the news: let it finish, then ask again.
      const before = running.get(hashKey(queryKey));
      if (before) await start();
      if (before?.signal.aborted) return;
      setRenewing(true);
      await start({ isRenewal: true });
      setRenewing(false);
    },
  };
}
