import { routes, routeUrl, type RouteInput } from '@guardianx/contracts';
import type { Instance } from './instance';

/** Adds a list of indicators, or with an `id` replaces one. Gives its id. */
export async function uploadList(
  app: Instance,
  { id, ...query }: RouteInput<typeof routes.createIndicatorList>['query'] & { id?: string },
  text: string,
): Promise<string> {
  const route = id === undefined ? routes.createIndicatorList : routes.replaceIndicatorList;
  const response = await fetch(app.url + routeUrl(route, { params: { id: id ?? '' }, query }), {
    method: route.method,
    headers: { authorization: `Bearer ${await app.token()}`, 'content-type': 'text/plain' },
    body: text,
  });
  if (!response.ok) throw new Error(`The list was refused: ${await response.text()}`);
  return ((await response.json()) as { id: string }).id;
}
