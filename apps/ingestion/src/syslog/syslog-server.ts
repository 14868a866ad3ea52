import type { ListenerSettings } from '@guardianx/contracts';
import { decodeDatagram, SyslogFramer, type Frame } from '@guardianx/parsers';
import { createSocket, type Socket as UdpSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, isIPv6, type Server, type Socket } from 'node:net';
import { createServer as createTlsServer, type TlsOptions } from 'node:tls';
import { LogQueue, type Parcel } from '../intake/log-queue';

export interface Endpoint {
  host: string;
  port: number;
  protocol: ListenerSettings['protocol'];
  tls?: TlsOptions;
}

export interface Receiver {
  allows(sender: string): boolean;
  submit(parcel: Parcel): Promise<unknown>;
  drop(reason: string, count: number, detail: string): void;
}

const connectionLimit = 4096;
const keepAlive = { keepAlive: true, keepAliveInitialDelay: 60_000 };

const plainAddress = (address = '') => address.replace(/^::ffff:(?=\d+\.)/, '');

export const tlsOptionsOf = (
  { certificate, clientCa }: ListenerSettings,
  key: string | undefined,
): TlsOptions => ({
  cert: certificate,
  key,
  handshakeTimeout: 15_000,
  ...(clientCa && { ca: clientCa, requestCert: true }),
});

/** Takes syslog on one port. */
export class SyslogServer {
  private readonly queue: LogQueue;
  private udp: UdpSocket | undefined;
  private tcp: Server | undefined;
  /** With TLS, these carry the ones in `readers`, and include those still shaking hands. */
  private readonly connections = new Set<Socket>();
  private readonly readers = new Set<Socket>();

  private constructor(private readonly receiver: Receiver) {
    this.queue = new LogQueue(
      (parcel) => receiver.submit(parcel),
      () => this.resumeReaders(),
      (count) => receiver.drop('shutdown', count, 'Kafka was unavailable'),
    );
  }

  static async open(endpoint: Endpoint, receiver: Receiver): Promise<SyslogServer> {
    const server = new SyslogServer(receiver);
    try {
      if (endpoint.protocol !== 'udp') await server.listenOnTcp(endpoint);
      if (endpoint.protocol.startsWith('udp')) await server.listenOnUdp(endpoint);
      return server;
    } catch (error) {
      await server.close();
      throw error;
    }
  }

  /** Resolves once the port is free, and what was read has been handed on. */
  async close(): Promise<void> {
    this.udp?.close();
    this.tcp?.close();
    const sockets = [...new Set([...this.readers, ...this.connections])];
    await Promise.allSettled(sockets.map((socket) => once(socket.destroy(), 'close')));
    await this.queue.close();
  }

  /** Ends the connections of senders that are no longer allowed. */
  dismissStrangers(): void {
    for (const socket of this.readers) if (!this.admits(socket.remoteAddress)) socket.destroy();
  }

  private async listenOnTcp({ host, port, tls }: Endpoint): Promise<void> {
    const read = (socket: Socket) => this.readConnection(socket);
    const server = tls
      ? createTlsServer({ ...keepAlive, ...tls }, read)
      : createServer(keepAlive, read);
    this.tcp = server;
    server.maxConnections = connectionLimit;
    server.prependListener('connection', (socket: Socket) => this.admitConnection(socket));
    server.on('drop', () =>
      this.receiver.drop('connection', 1, `over ${connectionLimit} are open`),
    );
    server.on('tlsClientError', ({ reason }: Error & { reason?: string }) => {
      // With no reason, the other end just hung up, as a load balancer's probe does.
      if (reason) this.receiver.drop('tls', 1, `A TLS handshake failed: ${reason}`);
    });
    await once(server.listen(port, host), 'listening');
    server.on('error', ({ message }: Error) => this.receiver.drop('socket', 1, message));
  }

  private async listenOnUdp({ host, port }: Endpoint): Promise<void> {
    // The kernel drops, unseen, what does not fit its buffer while this process is busy.
    const socket = createSocket({
      type: isIPv6(host) ? 'udp6' : 'udp4',
      recvBufferSize: 4 * 1024 * 1024,
    });
    this.udp = socket;
    socket.on('message', (bytes, { address }) => this.readDatagram(bytes, address));
    await once(socket.bind(port, host), 'listening');
    socket.on('error', ({ message }) => this.receiver.drop('socket', 1, message));
  }

  private admits(address: string | undefined): boolean {
    const sender = plainAddress(address);
    if (this.receiver.allows(sender)) return true;
    this.receiver.drop('sender', 1, `${sender} is not an allowed sender`);
    return false;
  }

  private admitConnection(socket: Socket): void {
    this.connections.add(socket);
    socket.on('close', () => this.connections.delete(socket));
    if (!this.admits(socket.remoteAddress)) socket.destroy();
  }

  private readDatagram(bytes: Buffer, address: string): void {
    if (!this.admits(address)) return;
    if (this.queue.isFull) this.receiver.drop('full', 1, 'Kafka is slow or unavailable');
    else this.take([{ text: decodeDatagram(bytes) }], plainAddress(address));
  }

  private readConnection(socket: Socket): void {
    const framer = new SyslogFramer();
    const sender = plainAddress(socket.remoteAddress);
    this.readers.add(socket);
    socket.on('data', (chunk) => {
      this.take(framer.push(chunk), sender);
      if (this.queue.wantsPause) socket.pause();
    });
    // A reset ends in 'close' like any other ending.
    socket.on('error', () => undefined);
    socket.on('close', () => {
      this.readers.delete(socket);
      const rest = framer.end();
      // Only a sender that hung up has finished its line. A cut one could name the wrong address.
      this.take(
        socket.readableEnded
          ? rest
          : rest.map(() => ({ problem: 'The connection was cut inside a message' })),
        sender,
      );
    });
  }

  private resumeReaders(): void {
    if (!this.queue.wantsPause) for (const socket of this.readers) socket.resume();
  }

  private take(frames: Frame[], sender: string): void {
    for (const frame of frames) {
      if ('problem' in frame) this.receiver.drop('frame', 1, `${frame.problem} (from ${sender})`);
      else if (frame.text.trim() !== '') this.queue.add({ text: frame.text, sender });
    }
  }
}
