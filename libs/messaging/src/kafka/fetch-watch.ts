import type { ISocketFactory } from 'kafkajs';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';

/** A request starts with its size in four bytes, and then its kind, of which 1 is a fetch. */
const isFetch = (request: Buffer) => request.length >= 6 && request.readInt16BE(4) === 1;

const keepAliveMs = 60_000;

/**
 * Opens one consumer's connections, and knows which of them wait for records. kafkajs can neither
 * tell that a fetch has begun nor cut it short, so each start and stop would sit out a long wait.
 */
export class FetchWatch {
  private readonly waiting = new Set<Socket>();
  private isAbandoned = false;

  constructor(private readonly onFetch: () => void) {}

  readonly socketFactory: ISocketFactory = ({ host, port, ssl, onConnect }) => {
    const servername = isIP(host) ? undefined : host;
    // Its type does not say so, but it is absent without TLS.
    const socket = (ssl as unknown)
      ? connectSecurely({ host, port, servername, ...ssl }, onConnect)
      : connect({ host, port }, onConnect);
    const write = socket.write.bind(socket);
    socket.write = (request: Buffer) => {
      if (isFetch(request)) this.begin(socket);
      return write(request);
    };
    const end = () => this.waiting.delete(socket);
    return socket.on('data', end).on('close', end).setKeepAlive(true, keepAliveMs);
  };

  /** Fails the fetches that wait, and any later one. Nothing else uses their connections. */
  abandon(): void {
    this.isAbandoned = true;
    for (const socket of this.waiting) socket.destroy(new Error('The consumer is stopping'));
  }

  private begin(socket: Socket): void {
    this.waiting.add(socket);
    if (this.isAbandoned) this.abandon();
    else this.onFetch();
  }
}
