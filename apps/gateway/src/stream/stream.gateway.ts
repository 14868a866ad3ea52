import { streamPath, type Permission, type StreamMessage } from '@guardianx/contracts';
import { Authenticator, type Caller } from '@guardianx/platform';
import { WebSocketGateway, WebSocketServer, type OnGatewayInit } from '@nestjs/websockets';
import type { Server, Socket } from 'socket.io';

/** A kind of message goes to the room that is named after the permission to see it. */
const rooms = { log: 'events:read', alert: 'alerts:read' } satisfies Record<
  StreamMessage['type'],
  Permission
>;

/** A token is checked only at the handshake, so no connection outlives its token, or this. */
const longestConnectionMs = 15 * 60_000;

@WebSocketGateway({ path: streamPath, serveClient: false, maxHttpBufferSize: 16_384 })
export class StreamGateway implements OnGatewayInit {
  @WebSocketServer() private readonly server!: Server;

  constructor(private readonly authenticator: Authenticator) {}

  afterInit(server: Server): void {
    server.use((socket, next) => void this.admit(socket).then(() => next(), next));
  }

  send(message: StreamMessage): void {
    this.server.to(rooms[message.type]).emit('message', message);
  }

  private async admit(socket: Socket): Promise<void> {
    const token: unknown = socket.handshake.auth.token;
    const caller = typeof token === 'string' ? await this.authenticator.identify(token) : undefined;
    if (!caller) throw new Error('Authentication required');

    const allowed = Object.values(rooms).filter((room) => caller.permissions.includes(room));
    if (allowed.length === 0)
      throw new Error('This needs the permission events:read or alerts:read');
    await socket.join(allowed);
    disconnectAtExpiry(socket, caller);
  }
}

function disconnectAtExpiry(socket: Socket, { expiresAt = Infinity }: Caller): void {
  const timer = setTimeout(
    () => socket.disconnect(true),
    Math.min(longestConnectionMs, expiresAt - Date.now()),
  );
  timer.unref();
  socket.once('disconnect', () => clearTimeout(timer));
}
