import { lookup as lookUpName } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, fetch } from 'undici';
import { WebSocket } from 'ws';
import type { AddressPolicy } from './address-policy';
import { failureOf, OutboundAnswer, OutboundError, refusalOf } from './outbound-answer';

export interface OutboundRequest {
  headers?: Record<string, string>;
  /** Headers that go to the URL's own origin alone, and never after a redirect away from it. */
  credentials?: Record<string, string>;
  signal: AbortSignal;
}

const connectMs = 10_000;
const answerMs = 30_000;
/** An endless answer that is quiet for this long is taken for dead. */
const idleMs = 5 * 60_000;
const mostRedirects = 5;
const redirects = [301, 302, 303, 307, 308];
const notModified = 304;

/** The one way out to an address that a user has named. */
export class OutboundClient {
  private readonly agent: Agent;

  constructor(private readonly policy: AddressPolicy) {
    this.agent = new Agent({
      connect: { lookup: this.lookup, timeout: connectMs },
      headersTimeout: answerMs,
      bodyTimeout: idleMs,
    });
  }

  /** Throws if the URL is refused as it stands. A name is checked at each connection. */
  check(url: URL): void {
    if (url.username || url.password) {
      throw new OutboundError('A URL may not hold a user name or a password');
    }
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const refusal = isIP(host) ? this.policy.refusalOf(host) : undefined;
    if (refusal) throw new OutboundError(refusal);
  }

  /** A GET that must end, body and all, within `deadlineMs`. */
  get(url: URL, request: OutboundRequest, deadlineMs = 2 * answerMs): Promise<OutboundAnswer> {
    const deadline = new AbortController();
    // Node 20 may collect an `AbortSignal.timeout` that only `AbortSignal.any` refers to.
    const tooSlow = () => deadline.abort(new OutboundError(`${url.host} did not answer in time`));
    setTimeout(tooSlow, deadlineMs).unref();
    return this.stream(url, {
      ...request,
      signal: AbortSignal.any([request.signal, deadline.signal]),
    });
  }

  /** A GET whose body may go on for ever. Throws on any status but a success or 304. */
  async stream(
    first: URL,
    { headers, credentials, signal }: OutboundRequest,
  ): Promise<OutboundAnswer> {
    let url = first;
    let isTrusted = true;
    for (let hops = 0; hops <= mostRedirects; hops++) {
      this.check(url);
      isTrusted &&= url.origin === first.origin;
      const response = await fetch(url, {
        dispatcher: this.agent,
        headers: { 'user-agent': 'GuardianX', ...headers, ...(isTrusted && credentials) },
        redirect: 'manual',
        signal,
      }).catch((error: unknown) => {
        throw failureOf(url, error);
      });
      if (response.ok || response.status === notModified) return new OutboundAnswer(url, response);

      await response.body?.cancel();
      const location = response.headers.get('location');
      if (!location || !redirects.includes(response.status)) {
        throw refusalOf(url, response.status, response.headers.get('retry-after'));
      }
      url = redirectFrom(url, location);
    }
    throw new OutboundError(`${first.host} redirects more than ${mostRedirects} times`);
  }

  /** Starts to open a WebSocket, which follows no redirect. */
  openSocket(
    url: URL,
    { headers, credentials, signal }: OutboundRequest,
    messageBytes: number,
  ): WebSocket {
    this.check(url);
    signal.throwIfAborted();
    const options = {
      headers: { 'user-agent': 'GuardianX', ...headers, ...credentials },
      lookup: this.lookup,
      handshakeTimeout: answerMs,
      maxPayload: messageBytes,
    };
    const socket = new WebSocket(url, options);
    const end = () => socket.terminate();
    signal.addEventListener('abort', end);
    socket.on('close', () => signal.removeEventListener('abort', end));
    socket.on('unexpected-response', (request, { statusCode = 0, headers }) =>
      request.destroy(refusalOf(url, statusCode, headers['retry-after'])),
    );
    return socket;
  }

  onApplicationShutdown(): Promise<void> {
    return this.agent.destroy();
  }

  /** The socket connects to the very addresses that were checked, so a name cannot change between. */
  private readonly lookup: LookupFunction = (name, options, done) => {
    lookUpName(name, { ...options, all: true }, (error, found) => {
      if (error) return done(error, '');
      const allowed = found.filter(({ address }) => !this.policy.refusalOf(address));
      const [first] = allowed;
      if (first) return options.all ? done(null, allowed) : done(null, first.address, first.family);
      const [refusal] = found.map(({ address }) => this.policy.refusalOf(address));
      done(new OutboundError(`${name}: ${String(refusal)}`), '');
    });
  };
}

function redirectFrom(url: URL, location: string): URL {
  const target = URL.parse(location, url.href);
  if (target?.protocol === 'https:' || target?.protocol === url.protocol) return target;
  throw new OutboundError(
    `${url.host} redirects to something that is not ${url.protocol.slice(0, -1)}`,
  );
}
