import { WebSocket } from 'k6/experimental/websockets';
import { url } from './settings.js';

/** Engine.IO's packet types, and for its messages Socket.IO's after them. */
const packets = { open: '0', ping: '2', pong: '3', connect: '40', event: '42' };
const logPrefix = `${packets.event}["message",{"type":"log"`;

/**
 * The live stream, as a browser opens it. Resolves once it is admitted, or has failed.
 * Logs are only counted: parsing them all would load k6 more than the server.
 */
export function openStream(token, onAlert) {
  const socket = new WebSocket(
    `${url.replace(/^http/, 'ws')}/api/stream/?EIO=4&transport=websocket`,
  );
  const stream = { isOpen: false, logs: 0, close: () => socket.close() };
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      if (data.startsWith(logPrefix)) stream.logs++;
      else if (data === packets.ping) socket.send(packets.pong);
      else if (data.startsWith(packets.open))
        socket.send(packets.connect + JSON.stringify({ token }));
      else if (data.startsWith(packets.connect)) resolve(Object.assign(stream, { isOpen: true }));
      else if (!data.startsWith(packets.event)) socket.close();
      else {
        const [, message] = JSON.parse(data.slice(packets.event.length));
        if (message.type === 'alert' && message.change === 'created') onAlert(message.data);
      }
    };
    socket.onclose = socket.onerror = () => resolve(Object.assign(stream, { isOpen: false }));
  });
}
