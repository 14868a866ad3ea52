import { routes } from '@guardianx/contracts';
import { useEffect, useEffectEvent } from 'react';
import { useSearchParams } from 'react-router-dom';
import { isRefusal } from '../../../api/http';
import { useRoute } from '../../../api/queries';
import { toast } from '../../../ui/toast';
import { useSearchState } from '../use-search-state';
import { stateOf } from './definition';

/** The saved search that the URL names. A URL that holds nothing else is filled in from it. */
export function useSavedSearch() {
  const [params] = useSearchParams();
  const { state, change } = useSearchState();
  const id = state.saved ?? '';
  const { data, error, isFetching } = useRoute(
    routes.getSavedSearch,
    { params: { id } },
    { enabled: id !== '' },
  );
  const isOpening = id !== '' && params.size === 1;

  const settle = useEffectEvent(() => {
    if (error && (!data || isRefusal(error))) {
      toast.error('Failed to open the saved search', error);
      change({ saved: undefined }, { replace: true });
    } else if (data && isOpening) change(stateOf(data), { replace: true });
  });
  useEffect(() => {
    if (!isFetching) settle();
  }, [id, isFetching, isOpening]);

  return { saved: data, isOpening };
}
