import { routes, type Body } from '@guardianx/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { call } from '../../api/call';
import { useDebounced } from '../../ui/use-debounced';

export type PreviewRequest = Body<typeof routes.previewEvents>;

/**
 * The events that logs would become, as they are typed. Each request is its own query, so a late
 * answer cannot replace a newer one. `current` is false while the answer is to an earlier request.
 */
export function usePreview(request: PreviewRequest) {
  const wanted = JSON.stringify(request);
  const asked = useDebounced(wanted);
  const body = JSON.parse(asked) as PreviewRequest;
  const { data, error, isPlaceholderData, refetch } = useQuery({
    // Not under the route's path, where every arriving event would have it fetched again.
    queryKey: ['preview', asked],
    queryFn: ({ signal }) => call(routes.previewEvents, { body }, signal),
    enabled: body.logs.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const events = body.logs.length > 0 ? data?.events : undefined;
  return { events, error, refetch, current: asked === wanted && !isPlaceholderData };
}
