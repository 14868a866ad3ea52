import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Call {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
  at: number;
}

export interface StandIn {
  url: string;
  server: Server;
  calls: Call[];
  close(): void;
}

/** A vendor's server, on loopback. What `answer` returns, if anything, is sent as JSON. */
export async function startStandIn(
  answer: (call: Call, response: ServerResponse) => unknown,
): Promise<StandIn> {
  const calls: Call[] = [];
  const server = createServer((request, response) => {
    const { method = '', url = '', headers } = request;
    const call = {
      method,
      url: new URL(url, `http://${headers.host ?? ''}`),
      headers,
      body: '',
      at: Date.now(),
    };
    request.setEncoding('utf8').on('data', (text: string) => (call.body += text));
    request.on('end', () => {
      calls.push(call);
      const body = answer(call, response);
      if (body !== undefined)
        response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, server, calls, close: () => server.close().closeAllConnections() };
}
