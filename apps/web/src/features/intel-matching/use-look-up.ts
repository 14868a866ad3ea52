import { routes } from '@guardianx/contracts';
import { useRoute } from '../../api/queries';
import { useCan } from '../../api/session';

export function useLookUp(values: string[]) {
  const enabled = useCan()('intel:read') && values.length > 0;
  return useRoute(routes.lookUpIndicators, { body: { values } }, { enabled });
}
