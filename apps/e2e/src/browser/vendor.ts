import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export const vendorToken = 'vendor-secret';

/** A stand-in vendor on loopback. `/stream` sends server-sent events, and `/poll` one page of logs. */
export async function startVendor() {
  const server = createServer(({ url = '', headers }, response) => {
    if (headers.authorization !== `Bearer ${vendorToken}`) {
      response.writeHead(401).end();
    } else if (url.startsWith('/stream')) {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.write(`id: 1\ndata: ${JSON.stringify({ message: 'Streamed log' })}\n\n`);
    } else {
      response.writeHead(200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ logs: [{ id: 'a', message: 'Polled log' }] }));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close(): void {
      server.close().closeAllConnections();
    },
  };
}
