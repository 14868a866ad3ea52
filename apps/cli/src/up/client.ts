import { errorSchema, type Reply, type RouteSpec } from '@guardianx/contracts';

interface CallOptions {
  body?: unknown;
  token?: string;
  signal?: AbortSignal;
}

/** Calls a route of one of our own services. An error carries the service's own message. */
export async function call<R extends RouteSpec>(
  url: string,
  route: R,
  { body, token, signal }: CallOptions,
): Promise<Reply<R>> {
  const headers = new Headers();
  if (token) headers.set('authorization', `Bearer ${token}`);
  if (body !== undefined) headers.set('content-type', 'application/json');
  const response = await fetch(url + route.path, {
    method: route.method,
    headers,
    body: JSON.stringify(body),
    signal,
  }).catch((error: unknown) => {
    const { cause, message } = error as Error;
    throw new Error(cause instanceof Error ? cause.message : message, { cause: error });
  });
  const reply: unknown = await response.json();
  if (response.ok) return reply as Reply<R>;
  throw new Error(errorSchema.safeParse(reply).data?.message ?? `HTTP ${response.status}`);
}
