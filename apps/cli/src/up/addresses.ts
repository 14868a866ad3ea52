import { loopback, setting, tryTcpPort, tryUdpPort } from '@guardianx/local-servers';
import { isIPv6 } from 'node:net';
import { parsePort, type UpOptions } from './options';

export interface Address {
  host: string;
  port: number;
}

/** Where the world reaches an instance. */
export interface Addresses {
  gateway: Address;
  syslog: Address;
}

export function portSetting(name: string): number | undefined {
  const text = setting(name);
  if (text === undefined) return undefined;
  const port = parsePort(text);
  if (port === undefined) throw new Error(`${name} must be a port from 1 to 65535, not "${text}".`);
  return port;
}

/** One for each of the three processes, if metrics are to be served. */
export function metricsPorts(): number[] {
  const first = portSetting('GUARDIANX_METRICS_PORT');
  return first === undefined ? [] : [first, first + 1, first + 2];
}

export const innerHost = (): string => setting('GUARDIANX_HOST') ?? loopback;

export function addressesOf({ host, port }: UpOptions): Addresses {
  // An empty host would mean every interface, which nobody should get by accident.
  if (host === '') throw new Error('--host needs an address, such as 127.0.0.1 or 0.0.0.0.');
  const hostOf = (name: string) => host ?? setting(name) ?? innerHost();
  return {
    gateway: { host: hostOf('GUARDIANX_GATEWAY_HOST'), port },
    syslog: {
      host: hostOf('GUARDIANX_SYSLOG_HOST'),
      port: portSetting('GUARDIANX_SYSLOG_PORT') ?? 5514,
    },
  };
}

export const formatAddress = ({ host, port }: Address): string =>
  isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;

/** The URL at which this machine reaches a listener. */
export function urlOf({ host, port }: Address): string {
  const everywhere = host === '0.0.0.0' || host === '::';
  return `http://${formatAddress({ host: everywhere ? loopback : host, port })}`;
}

function explain(error: unknown, { host, port }: Address, use: string, move: string): Error {
  const { code, message } = error as NodeJS.ErrnoException;
  const lines =
    code === 'EADDRINUSE'
      ? [`Port ${port}, for ${use}, is taken.`, `Stop the program that has it, or ${move}.`]
      : code === 'EACCES'
        ? [`This user may not listen on port ${port}, for ${use}.`, `Above 1023 it may: ${move}.`]
        : [`Cannot listen on ${host} (${message}).`, 'Give --host an address of this machine.'];
  return new Error(lines.join('\n'), { cause: error });
}

/** Fails with advice now, so that nobody waits through an install to hear of a taken port. */
export async function checkAddresses({ gateway, syslog }: Addresses): Promise<void> {
  const moveGateway = 'choose another with --port';
  if (gateway.port === syslog.port) {
    throw new Error(`Port ${syslog.port} is syslog's.\nFor the dashboard, ${moveGateway}.`);
  }
  try {
    await tryTcpPort(gateway.port, gateway.host);
  } catch (error) {
    throw explain(error, gateway, 'the dashboard', moveGateway);
  }
  try {
    await tryTcpPort(syslog.port, syslog.host);
    await tryUdpPort(syslog.port, syslog.host);
  } catch (error) {
    throw explain(error, syslog, 'syslog', 'choose another with GUARDIANX_SYSLOG_PORT');
  }
}
