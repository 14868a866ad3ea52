import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import type { ServicePort } from '../chart/objects';
import type { Pod } from './pod';

/**
 * One port of a Service. Each connection or datagram goes to the next ready pod, and as with
 * kube-proxy a connection stays with its pod, and none is tried again. Gives the way to close it.
 * It runs in the tests' own process, so a test must not block while it waits for an answer.
 */
export async function startServiceProxy(
  address: string,
  { port, targetPort, protocol }: ServicePort,
  readyPods: () => Pod[],
): Promise<() => void> {
  let turn = 0;
  const nextPod = () => {
    const pods = readyPods();
    return pods[turn++ % pods.length];
  };

  if (protocol === 'UDP') {
    const socket = createSocket('udp4', (datagram) => {
      const pod = nextPod();
      if (pod) socket.send(datagram, pod.portOf(targetPort), pod.address);
    });
    await once(socket.bind(port, address), 'listening');
    return () => socket.close();
  }

  const options = { allowHalfOpen: true, noDelay: true };
  const join = (from: Socket, to: Socket) => from.on('error', () => to.destroy()).pipe(to);
  const server = createServer(options, (client) => {
    const pod = nextPod();
    if (!pod) {
      client.destroy();
      return;
    }
    const upstream = connect({ ...options, host: pod.address, port: pod.portOf(targetPort) });
    join(client, upstream);
    join(upstream, client);
  });
  await once(server.listen(port, address), 'listening');
  return () => server.close();
}
