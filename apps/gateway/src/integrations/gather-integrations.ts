import {
  familyRoutes,
  limits,
  pageOf,
  routeUrl,
  type Integration,
  type Paging,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import type { ServiceClient } from '@guardianx/platform';

const deadlineMs = 8000;

/** Asks every service that runs integrations. One that is down is named, and hides no other. */
export async function gatherIntegrations(
  client: ServiceClient,
  paging: Paging,
): Promise<Reply<typeof routes.listIntegrations>> {
  const signal = AbortSignal.timeout(deadlineMs);
  const all: Integration[] = [];
  const unavailable: string[] = [];
  await Promise.all(
    Object.values(familyRoutes).map(async ({ list }) => {
      const path = routeUrl(list, { query: { pageSize: limits.integrationsPerService } });
      await client.askOf(list.upstream, { ...list, path }, signal).then(
        ({ integrations }) => all.push(...integrations),
        () => unavailable.push(list.upstream),
      );
    }),
  );
  all.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  const start = (paging.page - 1) * paging.pageSize;
  return {
    integrations: all.slice(start, start + paging.pageSize),
    ...pageOf(paging, all.length),
    unavailable: unavailable.sort(),
  };
}
