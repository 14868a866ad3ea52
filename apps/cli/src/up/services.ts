import { routes } from '@guardianx/contracts';
import { freePort, setting, type Program } from '@guardianx/local-servers';
import { innerHost, portSetting, urlOf, type Addresses } from './addresses';
import { call } from './client';
import { readable } from './log-line';

type Settings = Record<string, string | number>;

interface Process {
  name: string;
  title: string;
  roles: string[];
  settings: Settings;
  /** Where it says whether it is ready. */
  url: string;
}

const innerUrl = (port: number) => urlOf({ host: innerHost(), port });
const innerPort = async (name: string) => portSetting(name) ?? (await freePort());

/** Events live for one delivery. With V8's default of 16 MiB, many would be copied before they die. */
const youngGeneration = '--max-semi-space-size=64';

function serve({ name, title, roles, settings, url }: Process): Program {
  const env = Object.entries(settings).map(([key, value]) => [key, String(value)] as const);
  return {
    name,
    title,
    command: process.execPath,
    args: [youngGeneration, ...process.argv.slice(1, 2), 'serve', ...roles],
    env: { ...process.env, ...Object.fromEntries(env) },
    async probe(signal) {
      await call(url, routes.checkReady, { signal });
    },
    problemIn: (line, stream) => (stream === 'stderr' ? readable(line) : undefined),
  };
}

/**
 * The services, as three processes. One answers requests, so that the dashboard never queues behind
 * a flood of logs. The other two are the pipeline, which can so keep two cores busy.
 */
export async function servicePrograms(
  { gateway, syslog }: Addresses,
  given: Settings,
): Promise<{ api: Program; pipeline: Program[]; pipelineUrls: Record<string, string> }> {
  const auth = await innerPort('GUARDIANX_AUTH_PORT');
  const ingestion = await innerPort('GUARDIANX_INGESTION_PORT');
  const correlation = await innerPort('GUARDIANX_CORRELATION_PORT');
  const audit = await innerPort('GUARDIANX_AUDIT_PORT');
  const settings = {
    ...given,
    GUARDIANX_PUBLIC_URL: setting('GUARDIANX_PUBLIC_URL') ?? urlOf(gateway),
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
    GUARDIANX_AUDIT_PORT: audit,
    GUARDIANX_AUDIT_URL: innerUrl(audit),
  };
  const [storage, detection] = [await freePort(), await freePort()];
  const stage = (name: string, role: string, port: number): Program => {
    const own = { GUARDIANX_INGESTION_PORT: port, GUARDIANX_CORRELATION_PORT: port };
    return {
      ...serve({
        name,
        title: name,
        roles: [role],
        settings: { ...settings, ...own },
        url: innerUrl(port),
      }),
      background: true,
    };
  };

  return {
    api: serve({
      name: 'api',
      title: 'the API',
      roles: ['gateway', 'auth', 'audit', 'ingestion:intake,search', 'correlation:api'],
      settings,
      url: urlOf(gateway),
    }),
    pipeline: [
      stage('storage', 'ingestion:normalise,store', storage),
      stage('detection', 'correlation:match,evaluate', detection),
    ],
    pipelineUrls: { storage: innerUrl(storage), detection: innerUrl(detection) },
  };
}
