import type { Reply, RouteSpec } from '@guardianx/contracts';
import { ApiError, hasStatus, request, type Input } from './http';
import { accessToken, refreshSession } from './session';

/** Calls a route as the signed-in user. After a 401 it renews the session and tries once more. */
export async function openCall<R extends RouteSpec>(
  route: R,
  input?: Input<R>,
  signal?: AbortSignal,
): Promise<Response> {
  if (route.access === 'public') return request(route, input, { signal });

  const attempt = async () => {
    const token = await accessToken();
    if (token === undefined) throw new ApiError(401, 'Authentication required');
    return request(route, input, { token, signal });
  };
  try {
    return await attempt();
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
    await refreshSession();
    return attempt();
  }
}

/** `openCall`, for an answer that is one JSON value. */
export async function call<R extends RouteSpec>(
  route: R,
  input?: Input<R>,
  signal?: AbortSignal,
): Promise<Reply<R>> {
  const response = await openCall(route, input, signal);
  return (await response.json()) as Reply<R>;
}
