import { routes } from '@guardianx/contracts';
import { useRoute } from '../../../api/queries';

export const feedKinds = ['otx', 'usm-anywhere', 'taxii', 'misp'] as const;

/** Gives how many indicators a feed has, once that is known. */
export function useIndicatorCounts(): (feedId: string) => number | undefined {
  const { data } = useRoute(routes.countFeedIndicators, {}, { refetchInterval: 5000 });
  return (feedId) => data && (data.feeds.find(({ id }) => id === feedId)?.indicators ?? 0);
}
