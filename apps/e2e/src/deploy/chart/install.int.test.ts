import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { startApiServer } from './api-server';
import { chart, helm, render } from './render';

const everything = parse(readFileSync(join(__dirname, 'everything.yaml'), 'utf8'));

/** The operators are not here, so their kinds take any content. */
const definitionOf = ([group, version, kind]) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: version,
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
        },
      },
    ],
  },
});
const operatorKinds = [
  ['keda.sh', 'v1alpha1', 'ScaledObject'],
  ['keda.sh', 'v1alpha1', 'TriggerAuthentication'],
  ['monitoring.coreos.com', 'v1', 'PodMonitor'],
  ['monitoring.coreos.com', 'v1', 'PrometheusRule'],
];

let server;
const apply = (items, ...args) =>
  server.kubectl(
    ['apply', '--filename=-', ...args],
    JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
  );

beforeAll(async () => {
  server = await startApiServer();
  const labels = { 'pod-security.kubernetes.io/warn': 'restricted' };
  const namespaces = ['trial', 'full'].map((name) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name, labels },
  }));
  await apply([...namespaces, ...operatorKinds.map(definitionOf)]);
  await server.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
}, 900_000);
afterAll(() => server?.dispose());

async function dryRun(namespace, values) {
  const objects = await render(
    values,
    `--namespace=${namespace}`,
    '--api-versions=keda.sh/v1alpha1',
  );
  return apply(objects, '--dry-run=server', '--validate=strict', '--warnings-as-errors');
}

const release = (namespace, command, values) =>
  helm(
    [command, 'soc', ...(values ? [chart] : []), server.kubeconfig, `--namespace=${namespace}`],
    values,
  );

async function list(namespace, kind) {
  const { stdout } = await server.kubectl([
    'get',
    kind,
    `--namespace=${namespace}`,
    '--output=json',
  ]);
  return JSON.parse(stdout).items;
}

it.each([
  ['trial', {}],
  ['full', everything],
])('passes a server-side dry run with no warning: %s', async (namespace, values) => {
  const { stdout } = await dryRun(namespace, values);
  expect(stdout).toContain('deployment.apps/guardianx-gateway created (server dry run)');
});

it('would be warned of a pod that is not restricted', async () => {
  const values = { securityContext: { allowPrivilegeEscalation: true } };
  await expect(dryRun('trial', values)).rejects.toThrow('would violate PodSecurity "restricted');
});

it('keeps its secret through an upgrade, an uninstall and a new install', async () => {
  const secret = async () =>
    (await list('trial', 'secrets')).find(
      ({ metadata }) => metadata.name === 'soc-guardianx-secret',
    ).data.GUARDIANX_SECRET;
  const jobs = async () => (await list('trial', 'jobs')).map(({ metadata }) => metadata.name);

  const { stdout } = await release('trial', 'install', {});
  expect(stdout).toContain('port-forward service/soc-guardianx-gateway 8080:80');
  const [first, firstJobs] = [await secret(), await jobs()];
  expect(atob(first)).toHaveLength(48);

  await release('trial', 'upgrade', { image: { tag: 'next' } });
  expect(await secret()).toBe(first);
  expect(await jobs()).toHaveLength(1);
  expect(await jobs()).not.toEqual(firstJobs);

  await release('trial', 'uninstall');
  await release('trial', 'install', {});
  expect(await secret()).toBe(first);
}, 300_000);

it('installs with everything on, finds KEDA, and replaces its pods when a setting changes', async () => {
  await release('full', 'install', everything);
  expect(await list('full', 'scaledobjects')).toHaveLength(5);
  await release('full', 'upgrade', { ...everything, settings: { GUARDIANX_RETENTION_DAYS: 30 } });
  const generations = (await list('full', 'deployments')).map(
    ({ metadata }) => metadata.generation,
  );
  expect(new Set(generations)).toEqual(new Set([2]));
}, 300_000);

it('goes into maintenance and back, though an autoscaler has set the replicas', async () => {
  const deployments = async () => (await list('full', 'deployments')).map((it) => it.metadata.name);
  const before = await deployments();
  await server.kubectl(['scale', 'deployment', before[0], '--namespace=full', '--replicas=3']);

  await release('full', 'upgrade', { ...everything, maintenance: { enabled: true } });
  expect(await deployments()).toEqual(['soc-guardianx-maintenance']);
  await release('full', 'upgrade', everything);
  expect(await deployments()).toEqual(before);
}, 300_000);
