import {
  errorSchema,
  routeUrl,
  type Reply,
  type RouteInput,
  type RouteSpec,
} from '@guardianx/contracts';
import type { z } from 'zod';

export const unavailable = 'The service is currently unavailable';

export class ApiError extends Error {
  /** `status` is 0 when no answer came. */
  constructor(
    readonly status: number,
    message: string,
    /** The answer's `Retry-After` header. */
    readonly retryAfter = '',
    /** What else the answer said. */
    readonly details: Partial<z.infer<typeof errorSchema>> = {},
  ) {
    super(message);
  }

  /** Where a broken query breaks. */
  get offset(): number | undefined {
    return this.details.offset;
  }
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;

/** The server understood the request and said no, so asking again at once will not help. */
export const isRefusal = (error: unknown): boolean =>
  error instanceof ApiError && error.status >= 400 && error.status < 500;

/** For an answer with no message of its own, such as a proxy's. */
function genericMessage(status: number): string {
  if (status >= 500) return unavailable;
  if (status === 429) return 'Rate limit exceeded. Please try again later';
  if (status === 401 || status === 403) {
    return 'Authentication failed. Please check your credentials';
  }
  return 'Validation error';
}

/** `bytes` is the body of a route that reads it itself. */
export type Input<R extends RouteSpec> = RouteInput<R> & { bytes?: Blob };

interface SendOptions {
  token?: string;
  idempotencyKey?: string;
  signal?: AbortSignal;
}

/** Makes one request, and leaves the body of a success unread. */
export async function request<R extends RouteSpec>(
  route: R,
  input: Input<R> = {},
  { token, idempotencyKey, signal }: SendOptions = {},
): Promise<Response> {
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  if (idempotencyKey) headers.set('Idempotency-Key', idempotencyKey);
  if (input.body) headers.set('Content-Type', 'application/json');
  if (input.bytes) headers.set('Content-Type', 'application/octet-stream');

  const response = await fetch(routeUrl(route, input), {
    method: route.method,
    headers,
    body: input.bytes ?? JSON.stringify(input.body),
    signal,
  }).catch(() => {
    signal?.throwIfAborted();
    throw new ApiError(0, unavailable);
  });
  if (response.ok) return response;

  const answer = errorSchema.safeParse(await response.json().catch(() => undefined));
  const message = answer.data?.message ?? genericMessage(response.status);
  const retryAfter = response.headers.get('Retry-After') ?? '';
  throw new ApiError(response.status, message, retryAfter, answer.data);
}

/** Makes one request. Pages use `call`, which adds the session. */
export async function send<R extends RouteSpec>(
  route: R,
  input?: RouteInput<R>,
  options?: SendOptions,
): Promise<Reply<R>> {
  const response = await request(route, input, options);
  return (await response.json()) as Reply<R>;
}
