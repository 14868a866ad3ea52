import { readConfig, readMailSettings } from '@guardianx/platform';
import { removeFolder, startStandIn, temporaryFolder, workspaceRoot } from '@guardianx/testing';
import { routes } from '@guardianx/contracts';
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { coverageOf } from './service-table';
import { execute, tool } from './tools';

const secret = 'GUARDIANX_SECRET=0123456789/0123456789+0123456789=';

let folder, services, serving;

/** The file as Compose reads it, beside a `.env` of these lines. */
async function configWith(...lines) {
  await writeFile(join(folder, '.env'), lines.join('\n'));
  const args = ['config', '--format=json'];
  const { stdout, stderr } = await execute(await tool('docker-compose'), args, {
    cwd: folder,
    env: { HOME: folder },
  });
  expect(stderr).toBe('');
  return JSON.parse(stdout).services;
}

beforeAll(async () => {
  folder = await temporaryFolder();
  await copyFile(join(workspaceRoot, 'docker-compose.yml'), join(folder, 'docker-compose.yml'));
  services = await configWith(secret);
  serving = Object.values(services).filter(({ command }) => command?.[0] === 'serve');
}, 600_000);
afterAll(() => removeFolder(folder));

const firstServiceOf = ({ command }) => command[1].split(':')[0];
const portOf = (service) => readConfig(service.environment).listen[firstServiceOf(service)].port;

it('says how to make a secret, and has none of its own', async () => {
  await expect(configWith()).rejects.toThrow('GUARDIANX_SECRET=$(openssl rand -base64 32)');
});

it('runs each role of each service once', async () => {
  const { run, known } = await coverageOf(serving.flatMap(({ command }) => command.slice(1)));
  expect(run).toEqual(known);
});

it('points the services at the containers and ports where the others listen', () => {
  for (const [upstream, url] of Object.entries(
    readConfig(services.gateway.environment).upstreams,
  )) {
    const { hostname, port } = new URL(url);
    expect(firstServiceOf(services[hostname])).toBe(upstream === 'search' ? 'ingestion' : upstream);
    expect(portOf(services[hostname])).toBe(Number(port));
  }
  const { environment } = services.auth;
  expect(services.kafka.environment.KAFKA_ADVERTISED_LISTENERS).toBe(
    `PLAINTEXT://${environment.KAFKA_BROKERS}`,
  );
  expect(services[new URL(environment.MONGODB_URI).hostname].image).toMatch(/^mongo:/);
  expect(services[new URL(readMailSettings(environment).url).hostname].image).toMatch(/mailpit/);
});

it("checks each service's health on its own port", async () => {
  expect(Object.keys(services).filter((name) => !services[name].healthcheck)).toEqual(['migrate']);
  for (const service of serving)
    expect(service.healthcheck.test.at(-1)).toBe(String(portOf(service)));

  let status = 200;
  const standIn = await startStandIn(({ url }, response) => {
    response.writeHead(url.pathname === routes.checkServing.path ? status : 404).end();
  });
  const args = [...services.gateway.healthcheck.test.slice(2, -1), new URL(standIn.url).port];
  try {
    await execute(process.execPath, args);
    status = 503;
    await expect(execute(process.execPath, args)).rejects.toThrow();
  } finally {
    standIn.close();
  }
});

it('publishes only on loopback, unless told otherwise', async () => {
  const published = (all) =>
    Object.values(all).flatMap(({ ports = [] }) =>
      ports.map((port) => `${port.host_ip}:${port.published}/${port.protocol}`),
    );
  expect(published(services).sort()).toEqual([
    '127.0.0.1:5514/tcp',
    '127.0.0.1:5514/udp',
    '127.0.0.1:8025/tcp',
    '127.0.0.1:8080/tcp',
  ]);

  const moved = await configWith(secret, 'DASHBOARD_PORT=9000', 'GUARDIANX_RETENTION_DAYS=7');
  expect(published(moved)).toContain('127.0.0.1:9000/tcp');
  expect(readConfig(moved.storage.environment)).toMatchObject({
    publicUrl: 'http://127.0.0.1:9000',
    retentionDays: 7,
  });
});
