import fastify from 'fastify';
import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { retireOldConnections } from './connection-age';

it('keeps a busy connection for a minute, and then has its client open another', async () => {
  const app = fastify();
  retireOldConnections(app);
  app.get('/', async ({ socket }) => String(socket.remotePort));
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const clock = jest.spyOn(performance, 'now');

  const ports = [];
  try {
    for (const seconds of [0, 59, 60, 61, 62]) {
      clock.mockReturnValue(seconds * 1000);
      const [response] = await once(get(url, { agent }), 'response');
      ports.push(String(await response.toArray()));
    }
  } finally {
    clock.mockRestore();
    await app.close();
  }
  expect(ports.map((port) => ports.indexOf(port))).toEqual([0, 0, 0, 3, 3]);
});
