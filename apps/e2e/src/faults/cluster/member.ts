import { routes } from '@guardianx/contracts';
import { freePort, loopback, type Program } from '@guardianx/local-servers';
import { Client, guardianxBin } from '@guardianx/testing';

export type Settings = Record<string, string>;

/** One `guardianx serve` process. It keeps its ports through restarts. */
export interface Member {
  name: string;
  roles: string[];
  /** Of its first service. */
  url: string;
  ports: Settings;
  /** What tells other processes to call it. */
  upstreams: Settings;
}

const prefixOf = (service: string) => `GUARDIANX_${service.toUpperCase().replaceAll('-', '_')}`;
const urlAt = (port: string) => `http://${loopback}:${port}`;

export async function newMember(name: string, roles: string[]): Promise<Member> {
  const ports: Settings = {};
  const upstreams: Settings = {};
  for (const argument of roles) {
    const [service = '', role = 'api'] = argument.split(':');
    const port = (ports[`${prefixOf(service)}_PORT`] ??= String(await freePort()));
    if (role === 'search') upstreams.GUARDIANX_SEARCH_URL = urlAt(port);
    if (service !== 'gateway' && ['api', 'intake'].includes(role))
      upstreams[`${prefixOf(service)}_URL`] = urlAt(port);
  }
  const [firstPort = ''] = Object.values(ports);
  ports.GUARDIANX_SYSLOG_PORT = String(await freePort());
  return { name, roles, url: urlAt(firstPort), ports, upstreams };
}

export function programOf(member: Member, settings: Settings): Program {
  const { name, roles, url, ports } = member;
  const inherited = Object.entries(process.env).filter(
    ([variable]) => !/^(GUARDIANX|KAFKA|MONGODB)_/.test(variable),
  );
  return {
    name,
    title: name,
    command: process.execPath,
    args: [guardianxBin, 'serve', ...roles],
    env: { ...Object.fromEntries(inherited), ...settings, ...ports },
    probe: async () => {
      await new Client(url).call(routes.checkReady);
    },
    problemIn: () => undefined,
  };
}
