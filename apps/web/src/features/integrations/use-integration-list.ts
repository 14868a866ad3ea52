import {
  familyRoutes,
  integrationKinds,
  limits,
  routes,
  type IntegrationKind,
} from '@guardianx/contracts';
import { refetchUnder, useRoute } from '../../api/queries';

/** The integrations of some kinds, or of all, kept fresh. */
export function useIntegrationList(kinds?: readonly IntegrationKind[]) {
  const query = useRoute(
    routes.listIntegrations,
    { query: { pageSize: limits.pageSize } },
    { refetchInterval: 5000 },
  );
  const integrations = query.data?.integrations.filter(({ kind }) => kinds?.includes(kind) ?? true);
  return { query, integrations };
}

export const refetchIntegrations = () => refetchUnder(routes.listIntegrations);

export const routesOf = (kind: IntegrationKind) => familyRoutes[integrationKinds[kind].family];
