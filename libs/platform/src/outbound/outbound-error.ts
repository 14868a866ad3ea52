import { messageOf } from '@guardianx/contracts';
import { waitOf } from '@guardianx/parsers';
import type { IncomingMessage } from 'node:http';

/** A call that failed. The message is for a user, and names no path, query or credential. */
export class OutboundError extends Error {
  constructor(
    message: string,
    readonly answer: { status?: number; retryAfterMs?: number } = {},
  ) {
    super(message);
  }
}

const causes: Partial<Record<string, string>> = {
  ECONNREFUSED: 'refused the connection',
  ECONNRESET: 'cut the connection',
  ETIMEDOUT: 'did not accept the connection in time',
  ENOTFOUND: 'has no address in the DNS',
  EAI_AGAIN: 'could not be looked up in the DNS',
  EPROTO: 'does not speak TLS',
};

export function failureOf(url: URL, error: unknown): OutboundError {
  if (error instanceof OutboundError) return error;
  const known = causes[(error as NodeJS.ErrnoException).code ?? ''];
  return new OutboundError(known ? `${url.host} ${known}` : `${url.host}: ${messageOf(error)}`);
}

export function refusalOf(
  url: URL,
  { statusCode: status = 0, headers }: IncomingMessage,
): OutboundError {
  const advice = status === 401 || status === 403 ? '. Check the token' : '';
  const retryAfterMs = waitOf(headers['retry-after'] ?? '');
  return new OutboundError(`${url.host} answered ${status}${advice}`, { status, retryAfterMs });
}
