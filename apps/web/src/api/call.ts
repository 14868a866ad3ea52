import type { Reply, RouteInput, RouteSpec } from '@guardianx/contracts';
import { ApiError, hasStatus, send } from './http';
import { accessToken, refreshSession } from './session';

/** Calls a route as the signed-in user. After a 401 it renews the session and tries once more. */
export async function call<R extends RouteSpec>(
  route: R,
  input?: RouteInput<R>,
  signal?: AbortSignal,
): Promise<Reply<R>> {
  if (route.access === 'public') return send(route, input, { signal });

  const attempt = async () => {
    const token = await accessToken();
    if (token === undefined) throw new ApiError(401, 'Authentication required');
    return send(route, input, { token, signal });
  };
  try {
    return await attempt();
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
    await refreshSession();
    return attempt();
  }
}
