import { routes } from '@guardianx/contracts';
import { freePort, type Program } from '@guardianx/local-servers';
import { innerHost, portSetting, urlOf, type Addresses } from './addresses';
import { call } from './client';
import { readable } from './log-line';

type Settings = Record<string, string | number>;

interface Process {
  name: string;
  title: string;
  roles: string[];
  settings: Settings;
  /** It is ready when all of these are. */
  urls: string[];
}

const innerUrl = (port: number) => urlOf({ host: innerHost(), port });
const innerPort = async (name: string) => portSetting(name) ?? (await freePort());

function serve({ name, title, roles, settings, urls }: Process): Program {
  const env = Object.entries(settings).map(([key, value]) => [key, String(value)] as const);
  return {
    name,
    title,
    command: process.execPath,
    args: [...process.argv.slice(1, 2), 'serve', ...roles],
    env: { ...process.env, ...Object.fromEntries(env) },
    async probe(signal) {
      for (const url of urls) await call(url, routes.checkReady, { signal });
    },
    problemIn: (line, stream) => (stream === 'stderr' ? readable(line) : undefined),
  };
}

/**
 * The services, as two processes. One answers requests and the other works through Kafka, so that
 * a flood of logs takes a core of its own and the dashboard still answers.
 */
export async function servicePrograms(
  { gateway, syslog }: Addresses,
  given: Settings,
): Promise<{ api: Program; pipeline: Program }> {
  const auth = await innerPort('GUARDIANX_AUTH_PORT');
  const ingestion = await innerPort('GUARDIANX_INGESTION_PORT');
  const correlation = await innerPort('GUARDIANX_CORRELATION_PORT');
  const settings = {
    ...given,
    GUARDIANX_HOST: innerHost(),
    GUARDIANX_GATEWAY_HOST: gateway.host,
    GUARDIANX_GATEWAY_PORT: gateway.port,
    GUARDIANX_SYSLOG_HOST: syslog.host,
    GUARDIANX_SYSLOG_PORT: syslog.port,
    GUARDIANX_AUTH_PORT: auth,
    GUARDIANX_AUTH_URL: innerUrl(auth),
    GUARDIANX_INGESTION_PORT: ingestion,
    GUARDIANX_INGESTION_URL: innerUrl(ingestion),
    GUARDIANX_CORRELATION_PORT: correlation,
    GUARDIANX_CORRELATION_URL: innerUrl(correlation),
  };
  const pipelinePorts = {
    GUARDIANX_INGESTION_PORT: await freePort(),
    GUARDIANX_CORRELATION_PORT: await freePort(),
  };

  return {
    api: serve({
      name: 'api',
      title: 'the API',
      roles: ['gateway', 'auth', 'ingestion:intake,search', 'correlation:api'],
      settings,
      urls: [urlOf(gateway)],
    }),
    pipeline: serve({
      name: 'pipeline',
      title: 'the pipeline',
      roles: ['ingestion:normalise,store', 'correlation:match,evaluate'],
      settings: { ...settings, ...pipelinePorts },
      urls: Object.values(pipelinePorts).map(innerUrl),
    }),
  };
}
