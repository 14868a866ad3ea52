import { streamPath, type StreamMessage } from '@guardianx/contracts';
import { io, type Socket } from 'socket.io-client';

/** Connects to the live stream and collects its messages. Throws the server's refusal. */
export async function openStream(
  url: string,
  token?: string,
): Promise<{ socket: Socket; messages: StreamMessage[] }> {
  const socket = io(url, {
    path: streamPath,
    transports: ['websocket'],
    auth: { token },
    reconnection: false,
  });
  const messages: StreamMessage[] = [];
  socket.on('message', (message: StreamMessage) => messages.push(message));
  await new Promise<void>((resolve, reject) =>
    socket.on('connect', resolve).on('connect_error', reject),
  );
  return { socket, messages };
}
