import { routes } from '@guardianx/contracts';
import { freePort, setting, type Program } from '@guardianx/local-servers';
import { availableParallelism } from 'node:os';
import { services } from '../serve/services';
import { innerHost, metricsPorts, portSetting, urlOf, type Addresses } from './addresses';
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

/** A port and a URL for each service behind the gateway. */
async function innerAddresses(): Promise<Settings> {
  const settings: Settings = {};
  for (const service of services.keys()) {
    if (service === 'gateway') continue;
    const prefix = `GUARDIANX_${service.toUpperCase().replaceAll('-', '_')}`;
    const port = portSetting(`${prefix}_PORT`) ?? (await freePort());
    Object.assign(settings, { [`${prefix}_PORT`]: port, [`${prefix}_URL`]: innerUrl(port) });
  }
  return settings;
}

/** Events live for one delivery. With V8's default of 16 MiB, many would be copied before they die. */
const youngGeneration = '--max-semi-space-size=64';

/** With more helper threads than spare cores, a full collection starves the thread that raises alerts. */
const helperThreads = `--v8-pool-size=${Math.max(1, Math.min(4, availableParallelism() - 1))}`;

/** glibc would keep freed memory apart for each of V8's helper threads. */
const fewerArenas = { MALLOC_ARENA_MAX: '2' };

function serve({ name, title, roles, settings, url }: Process): Program {
  const env = Object.entries(settings).map(([key, value]) => [key, String(value)] as const);
  return {
    name,
    title,
    command: process.execPath,
    args: [youngGeneration, helperThreads, ...process.argv.slice(1, 2), 'serve', ...roles],
    env: { ...fewerArenas, ...process.env, ...Object.fromEntries(env) },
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
  const settings = {
    ...given,
    GUARDIANX_PUBLIC_URL: setting('GUARDIANX_PUBLIC_URL') ?? urlOf(gateway),
    GUARDIANX_HOST: innerHost(),
    GUARDIANX_GATEWAY_HOST: gateway.host,
    GUARDIANX_GATEWAY_PORT: gateway.port,
    GUARDIANX_SYSLOG_HOST: syslog.host,
    GUARDIANX_SYSLOG_PORT: syslog.port,
    ...(await innerAddresses()),
  };
  const [storage, detection] = [await freePort(), await freePort()];
  const secondPort = { GUARDIANX_ANOMALY_PORT: await freePort() };
  const [, storageMetrics, detectionMetrics] = metricsPorts();
  const stage = (name: string, roles: string[], port: number, metrics?: number): Program => {
    const own = { ...secondPort, GUARDIANX_INGESTION_PORT: port, GUARDIANX_CORRELATION_PORT: port };
    return {
      ...serve({
        name,
        title: name,
        roles,
        settings: { ...settings, ...own, GUARDIANX_METRICS_PORT: metrics ?? '' },
        url: innerUrl(port),
      }),
      // The busiest thread on an alert's way is in `detection`, so that one gives way to nobody.
      background: name === 'storage',
    };
  };

  return {
    api: serve({
      name: 'api',
      title: 'the API',
      roles: [
        'gateway',
        'auth',
        'audit',
        'ingestion:intake,search',
        'correlation:api',
        'o365-connector',
        'threat-feed',
        'anomaly:api',
        'physical',
        'response',
      ],
      settings,
      url: urlOf(gateway),
    }),
    pipeline: [
      stage('storage', ['ingestion:normalise,store'], storage, storageMetrics),
      stage(
        'detection',
        ['correlation:match,evaluate', 'anomaly:measure,score'],
        detection,
        detectionMetrics,
      ),
    ],
    pipelineUrls: { storage: innerUrl(storage), detection: innerUrl(detection) },
  };
}
