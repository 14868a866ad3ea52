import { streamPath, type Permission, type StreamMessage } from '@guardianx/contracts';
import {
  AccessTable,
  addressRefusal,
  Authenticator,
  ClientAddresses,
  type Caller,
} from '@guardianx/platform';
import { coalesce } from '@guardianx/messaging';
import { WebSocketGateway, WebSocketServer, type OnGatewayInit } from '@nestjs/websockets';
import type { Server, Socket } from 'socket.io';

/** A kind of message goes to the room that is named after the permission to see it. */
const rooms = { log: 'events:read', alert: 'alerts:read', anomaly: 'alerts:read' } satisfies Record<
  StreamMessage['type'],
  Permission
>;

/** For a key that never expires. */
const longestConnectionMs = 15 * 60_000;

/** It only sends: no event of a client's has a handler. */
@WebSocketGateway({ path: streamPath, serveClient: false, maxHttpBufferSize: 16_384 })
export class StreamGateway implements OnGatewayInit {
  @WebSocketServer() private readonly server!: Server;

  constructor(
    private readonly authenticator: Authenticator,
    private readonly addresses: ClientAddresses,
    private readonly access: AccessTable,
  ) {}

  afterInit(server: Server): void {
    server.use((socket, next) => {
      this.admit(socket).then((caller) => {
        disconnectAtExpiry(socket, caller);
        next();
      }, next);
    });
    server.on('connection', (socket) => {
      gatherWrites(socket);
      // A change during a handshake would otherwise find that socket not yet listed.
      void this.review(socket);
    });
    this.access.changes.on('change', () => void this.reviewAll());
  }

  send(message: StreamMessage): void {
    this.server.to(rooms[message.type]).emit('message', message);
  }

  /** Closes the transports. A client that is told to disconnect would not come back by itself. */
  dismissAll(): void {
    this.server.engine.close();
  }

  private readonly reviewAll = coalesce(async () => {
    await Promise.all([...this.server.sockets.sockets.values()].map((it) => this.review(it)));
  });

  private async review(socket: Socket): Promise<void> {
    await this.admit(socket).catch(() => socket.disconnect(true));
  }

  /** Puts a socket in just the rooms that its token allows now, and throws if there are none. */
  private async admit(socket: Socket): Promise<Caller> {
    const token: unknown = socket.handshake.auth.token;
    const caller = typeof token === 'string' ? await this.authenticator.identify(token) : undefined;
    const { address: peer, headers } = socket.handshake;
    const address = this.addresses.of(peer, headers);
    if (caller?.kind !== 'service' && !this.access.admits(address))
      throw new Error(addressRefusal(address));
    if (!caller) throw new Error('Authentication required');

    const allowed = Object.values(rooms).filter((room) => caller.permissions.includes(room));
    if (allowed.length === 0)
      throw new Error('This needs the permission events:read or alerts:read');
    for (const room of Object.values(rooms))
      await (allowed.includes(room) ? socket.join(room) : socket.leave(room));
    return caller;
  }
}

/** Socket.IO would make a system call for each message of a burst, on every socket. */
function gatherWrites({ conn, request: { socket: wire } }: Socket): void {
  conn.on('flush', () => {
    wire.cork();
    process.nextTick(() => wire.uncork());
  });
}

function disconnectAtExpiry(socket: Socket, { expiresAt = Infinity }: Caller): void {
  const timer = setTimeout(
    () => socket.disconnect(true),
    Math.min(longestConnectionMs, expiresAt - Date.now()),
  );
  timer.unref();
  socket.once('disconnect', () => clearTimeout(timer));
}
