import { lookup as lookUpName } from 'node:dns';
import http from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { WebSocket } from 'ws';
import type { AddressPolicy } from './address-policy';
import { OutboundAnswer } from './outbound-answer';
import { failureOf, OutboundError, refusalOf } from './outbound-error';

export interface OutboundRequest {
  headers?: Record<string, string>;
  /** Headers that go to the URL's own origin alone, and never after a redirect away from it. */
  credentials?: Record<string, string>;
  signal: AbortSignal;
}

const answerMs = 30_000;
/** An endless answer that is quiet for this long is taken for dead. */
const idleMs = 5 * 60_000;
const mostRedirects = 5;
const redirects = [301, 302, 303, 307, 308];
const ownHeaders = { 'user-agent': 'GuardianX' };

/**
 * The one way out to an address that a user has named. It is built on `node:http` because `fetch`
 * throws away the data that came just before a connection broke.
 */
export class OutboundClient {
  constructor(private readonly policy: AddressPolicy) {}

  /** Throws if the URL is refused as it stands. A name is checked at each connection. */
  check(url: URL): void {
    if (url.username || url.password) {
      throw new OutboundError('A URL may not hold a user name or a password');
    }
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const refusal = isIP(host) ? this.policy.refusalOf(host) : undefined;
    if (refusal) throw new OutboundError(refusal);
  }

  /** Throws on any status but a success. A `bodyMs` of Infinity lets the body go on for ever. */
  async get(
    first: URL,
    { headers, credentials, signal }: OutboundRequest,
    bodyMs = 2 * answerMs,
  ): Promise<OutboundAnswer> {
    let [url, isTrusted] = [first, true];
    for (let hops = 0; hops <= mostRedirects; hops++) {
      this.check(url);
      isTrusted &&= url.origin === first.origin;
      const all = {
        ...ownHeaders,
        'accept-encoding': 'gzip',
        ...headers,
        ...(isTrusted && credentials),
      };
      const outcome = await this.send(url, { headers: all, signal }, bodyMs);
      if (outcome instanceof OutboundAnswer) return outcome;

      const {
        statusCode = 0,
        headers: { location },
      } = outcome;
      if (!location || !redirects.includes(statusCode)) throw refusalOf(url, outcome);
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
      headers: { ...ownHeaders, ...headers, ...credentials },
      lookup: this.lookup,
      handshakeTimeout: answerMs,
      maxPayload: messageBytes,
    };
    const socket = new WebSocket(url, options);
    const end = () => socket.terminate();
    signal.addEventListener('abort', end);
    socket.on('close', () => signal.removeEventListener('abort', end));
    socket.on('unexpected-response', (request, response) =>
      request.destroy(refusalOf(url, response)),
    );
    return socket;
  }

  /** Gives a success, or the head of any other answer. */
  private send(
    url: URL,
    options: http.RequestOptions,
    bodyMs: number,
  ): Promise<OutboundAnswer | http.IncomingMessage> {
    return new Promise((resolve, reject) => {
      const { get } = url.protocol === 'https:' ? https : http;
      const request = get(url, { ...options, agent: false, lookup: this.lookup, timeout: idleMs });
      const giveUp = (reason: string) => () =>
        request.destroy(new OutboundError(`${url.host} ${reason}`));
      let deadline = setTimeout(giveUp('did not answer in time'), answerMs);
      request.on('timeout', giveUp('has sent nothing for too long'));
      request.on('close', () => clearTimeout(deadline));
      request.on('error', (error) => reject(failureOf(url, error)));
      request.on('response', (response) => {
        clearTimeout(deadline);
        if ((response.statusCode ?? 0) >= 300) {
          resolve(response.destroy());
          return;
        }
        if (bodyMs < Infinity)
          deadline = setTimeout(giveUp('did not finish its answer in time'), bodyMs);
        const answer = new OutboundAnswer(url, response);
        request.on('error', (error) => answer.fail(error));
        resolve(answer);
      });
    });
  }

  /** The socket connects to the very addresses that were checked, so a name cannot change between. */
  private readonly lookup: LookupFunction = (name, options, done) => {
    lookUpName(name, { ...options, all: true }, (error, answer) => {
      const found = error ? [] : answer;
      const refusals = found.map(({ address }) => this.policy.refusalOf(address));
      const allowed = found.filter((_address, index) => refusals[index] === undefined);
      const [first] = allowed;
      if (!first) done(error ?? new OutboundError(`${name}: ${String(refusals[0])}`), '');
      else if (options.all) done(null, allowed);
      else done(null, first.address, first.family);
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
