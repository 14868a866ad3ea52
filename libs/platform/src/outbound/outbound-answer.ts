import { messageOf } from '@guardianx/contracts';
import type { Response } from 'undici';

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
  UND_ERR_SOCKET: 'cut the connection',
  ENOTFOUND: 'has no address in the DNS',
  EAI_AGAIN: 'could not be looked up in the DNS',
  UND_ERR_CONNECT_TIMEOUT: 'did not accept the connection in time',
  UND_ERR_HEADERS_TIMEOUT: 'did not answer in time',
  UND_ERR_BODY_TIMEOUT: 'has sent nothing for too long',
  TimeoutError: 'did not answer in time',
};

export function failureOf(url: URL, error: unknown): OutboundError {
  const cause = (error as Error).cause ?? error;
  if (cause instanceof OutboundError) return cause;
  const { code = '', name } = cause as NodeJS.ErrnoException;
  const known = causes[code] ?? causes[name];
  return new OutboundError(known ? `${url.host} ${known}` : `${url.host}: ${messageOf(cause)}`);
}

export function refusalOf(url: URL, status: number, retryAfter?: string | null): OutboundError {
  const advice = status === 401 || status === 403 ? '. Check the token' : '';
  // `Retry-After` is a number of seconds, or a date.
  const waitMs = Number(retryAfter) * 1000 || Date.parse(retryAfter ?? '') - Date.now();
  const retryAfterMs = waitMs > 0 ? waitMs : undefined;
  return new OutboundError(`${url.host} answered ${status}${advice}`, { status, retryAfterMs });
}

/** A successful answer, whose body is yet to be read. */
export class OutboundAnswer {
  constructor(
    /** After redirects. */
    readonly url: URL,
    private readonly response: Response,
  ) {}

  get status(): number {
    return this.response.status;
  }

  header(name: string): string | undefined {
    return this.response.headers.get(name) ?? undefined;
  }

  /** The decompressed body, as it comes. */
  async *chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield* (this.response.body ?? []) as AsyncIterable<Uint8Array>;
    } catch (error) {
      throw failureOf(this.url, error);
    }
  }

  async bytes(limit: number): Promise<Buffer> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of this.chunks()) {
      size += chunk.length;
      if (size > limit) {
        throw new OutboundError(
          `${this.url.host} sent more than ${limit / 1024 / 1024} MiB at once`,
        );
      }
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }
}
