import { messageOf, routes } from '@guardianx/contracts';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Address } from '../config';
import type { Metrics } from './metrics';

/** A port for a scraper, which serves nothing else and asks for no token. */
export async function serveMetrics({ registry }: Metrics, { host, port }: Address): Promise<void> {
  const server = createServer(({ url = '' }, response) => {
    if (url.split('?', 1)[0] !== routes.getMetrics.path) {
      response.writeHead(404).end();
      return;
    }
    registry.metrics().then(
      (text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(port, host), 'listening').catch((cause: unknown) => {
    throw new Error(`GUARDIANX_METRICS_PORT cannot be used: ${messageOf(cause)}`, { cause });
  });
}
