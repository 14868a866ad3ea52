import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, isIPv6, type AddressInfo } from 'node:net';

export const loopback = '127.0.0.1';

/** Listens for a moment, and gives the port or the system's error. */
export async function tryTcpPort(port: number, host: string): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  await once(server, 'listening');
  const address = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return address.port;
}

export async function tryUdpPort(port: number, host: string): Promise<void> {
  const socket = createSocket(isIPv6(host) ? 'udp6' : 'udp4');
  try {
    await once(socket.bind(port, host), 'listening');
  } finally {
    await once(socket.close(), 'close');
  }
}

const handedOut = new Set<number>();

/** Keeps `freePort` from giving away ports that will be listened on later. */
export function reservePorts(...ports: number[]): void {
  for (const port of ports) handedOut.add(port);
}

/** A loopback port that is free now, and that this process has not been given before. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = await tryTcpPort(0, loopback);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    return port;
  }
}
