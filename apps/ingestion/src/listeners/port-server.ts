import { messageOf } from '@guardianx/contracts';
import { createSocket, type RemoteInfo, type Socket as UdpSocket } from 'node:dgram';
import { once, setMaxListeners } from 'node:events';
import { createServer, isIPv6, type Server, type Socket } from 'node:net';
import { createServer as createTlsServer, type TlsOptions } from 'node:tls';

export interface Endpoint {
  host: string;
  port: number;
  protocol: 'udp+tcp' | 'udp' | 'tcp' | 'tls';
  tls?: TlsOptions;
}

export interface Gate {
  allows(sender: string): boolean;
  drop(reason: string, count: number, detail: string): void;
}

const connectionLimit = 4096;
const keepAlive = { keepAlive: true, keepAliveInitialDelay: 60_000 };

const plainAddress = (address = '') => address.replace(/^::ffff:(?=\d+\.)/, '');

export const transportsOf = (protocol: Endpoint['protocol']): ('udp' | 'tcp')[] =>
  protocol === 'udp+tcp' ? ['udp', 'tcp'] : [protocol === 'udp' ? 'udp' : 'tcp'];

export function portProblem(port: number, error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'EADDRINUSE') return `Port ${port} is taken by another program`;
  if (code === 'EACCES') return `GuardianX may not listen on port ${port}. Choose one above 1023`;
  return messageOf(error);
}

/** Holds one port, and hands what the allowed senders bring to a protocol. */
export abstract class PortServer {
  protected udp: UdpSocket | undefined;
  protected readonly readers = new Set<Socket>();
  private tcp: Server | undefined;
  /** With TLS, these carry the ones in `readers`, and include those still shaking hands. */
  private readonly connections = new Set<Socket>();

  constructor(private readonly gate: Gate) {}

  protected abstract readDatagram(bytes: Buffer, sender: string, remote: RemoteInfo): void;
  protected abstract readConnection(socket: Socket, sender: string): void;

  async listen(endpoint: Endpoint): Promise<this> {
    try {
      if (endpoint.protocol !== 'udp') await this.listenOnTcp(endpoint);
      if (endpoint.protocol.startsWith('udp')) await this.listenOnUdp(endpoint);
      return this;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Hangs up our side, and reads what senders have under way until they follow or time is up. */
  async seeSendersOff(withinMs: number): Promise<void> {
    this.tcp?.close();
    const signal = AbortSignal.timeout(withinMs);
    setMaxListeners(0, signal);
    await Promise.allSettled([...this.readers].map((it) => once(it.end(), 'close', { signal })));
  }

  /** Resolves once the port is free. */
  async close(): Promise<void> {
    this.udp?.close();
    this.udp = undefined;
    this.tcp?.close();
    const sockets = [...new Set([...this.readers, ...this.connections])];
    await Promise.allSettled(sockets.map((socket) => once(socket.destroy(), 'close')));
  }

  /** Ends the connections of senders that are no longer allowed. */
  dismissStrangers(): void {
    for (const socket of this.readers) if (!this.admits(socket.remoteAddress)) socket.destroy();
  }

  private async listenOnTcp({ host, port, tls }: Endpoint): Promise<void> {
    const read = (socket: Socket) => {
      this.readers.add(socket);
      // A reset ends in 'close' like any other ending.
      socket.on('error', () => undefined);
      socket.on('close', () => this.readers.delete(socket));
      this.readConnection(socket, plainAddress(socket.remoteAddress));
    };
    const server = tls
      ? createTlsServer({ ...keepAlive, ...tls }, read)
      : createServer(keepAlive, read);
    this.tcp = server;
    server.maxConnections = connectionLimit;
    server.prependListener('connection', (socket: Socket) => this.admitConnection(socket));
    server.on('drop', () => this.gate.drop('connection', 1, `over ${connectionLimit} are open`));
    server.on('tlsClientError', ({ reason }: Error & { reason?: string }) => {
      // With no reason, the other end just hung up, as a load balancer's probe does.
      if (reason) this.gate.drop('tls', 1, `A TLS handshake failed: ${reason}`);
    });
    await once(server.listen(port, host), 'listening');
    server.on('error', ({ message }: Error) => this.gate.drop('socket', 1, message));
  }

  private async listenOnUdp({ host, port }: Endpoint): Promise<void> {
    // The kernel drops, unseen, what does not fit its buffer while this process is busy.
    const socket = createSocket({
      type: isIPv6(host) ? 'udp6' : 'udp4',
      recvBufferSize: 4 * 1024 * 1024,
    });
    this.udp = socket;
    socket.on('message', (bytes, remote) => {
      if (this.admits(remote.address))
        this.readDatagram(bytes, plainAddress(remote.address), remote);
    });
    await once(socket.bind(port, host), 'listening');
    socket.on('error', ({ message }) => this.gate.drop('socket', 1, message));
  }

  private admits(address: string | undefined): boolean {
    const sender = plainAddress(address);
    if (this.gate.allows(sender)) return true;
    this.gate.drop('sender', 1, `${sender} is not an allowed sender`);
    return false;
  }

  private admitConnection(socket: Socket): void {
    this.connections.add(socket);
    socket.on('close', () => this.connections.delete(socket));
    if (!this.admits(socket.remoteAddress)) socket.destroy();
  }
}
