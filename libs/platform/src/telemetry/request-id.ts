import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';

export const requestIdHeader = 'x-request-id';

/** The caller's own, if it is fit for a log line and a header. */
export function requestIdOf({ headers }: Pick<IncomingMessage, 'headers'>): string {
  const given = headers[requestIdHeader];
  return typeof given === 'string' && /^[\w.:=+/-]{1,128}$/.test(given) ? given : randomUUID();
}

const handling = new AsyncLocalStorage<{ id?: string }>();

export const currentRequestId = (): string | undefined => handling.getStore()?.id;

export function handleAs(id: string, response: ServerResponse, handle: () => void): void {
  const request: { id?: string } = { id };
  // A timer or a connection that the request opened lives on, and then works for others.
  response.once('close', () => delete request.id);
  handling.run(request, handle);
}
