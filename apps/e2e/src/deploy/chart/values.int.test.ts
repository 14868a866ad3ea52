import { topics } from '@guardianx/contracts';
import { readConfig } from '@guardianx/platform';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { coverageOf } from '../service-table';
import { tool } from '../tools';
import { environmentOf, ofKind, selects } from './objects';
import { chart, helm, render } from './render';

const everything = parse(readFileSync(join(__dirname, 'everything.yaml'), 'utf8'));
const withKeda = '--api-versions=keda.sh/v1alpha1';
const outside = { brokers: ['kafka:9092'] };

const named = (objects, kind, name) =>
  objects.find((it) => it.kind === kind && it.metadata.name === `guardianx-${name}`);
const containerOf = (workload) => workload.spec.template.spec.containers[0];

beforeAll(() => tool('helm'), 600_000);

it.each([
  ['default values', {}],
  ['everything on', everything],
])('passes helm lint with %s', async (_name, values) => {
  const { stdout } = await helm(['lint', '--strict', chart], values);
  expect(stdout).toContain('0 chart(s) failed');
});

it('has the version of the package', () => {
  const { version } = JSON.parse(readFileSync(join(chart, '../../package.json'), 'utf8'));
  expect(parse(readFileSync(join(chart, 'Chart.yaml'), 'utf8')).appVersion).toBe(version);
});

it('runs each role of each service in one workload', async () => {
  const workloads = ofKind(await render({}), 'Deployment');
  const { run, known } = await coverageOf(workloads.map((it) => containerOf(it).args[1]));
  expect(run).toEqual(known);
});

it('points each service at the Services of the others and of the bundled pair', async () => {
  const objects = await render({}, '--namespace=soc');
  const services = ofKind(objects, 'Service').flatMap(({ metadata, spec }) =>
    spec.ports.map(({ port }) => `${metadata.name}:${port}`),
  );
  const config = readConfig(
    environmentOf(containerOf(named(objects, 'Deployment', 'auth')), objects),
  );
  const hosts = [...Object.values(config.upstreams), config.mongoUri].map(
    (url) => new URL(url).host,
  );
  expect(services).toEqual(expect.arrayContaining(hosts));
  expect(new Set(hosts).size).toBe(hosts.length);
  const advertised = containerOf(named(objects, 'StatefulSet', 'kafka')).env.find(
    ({ name }) => name === 'KAFKA_ADVERTISED_LISTENERS',
  );
  expect(advertised.value).toBe('PLAINTEXT://guardianx-kafka.soc.svc:9092');
  expect(named(objects, 'ConfigMap', 'settings').data.KAFKA_BROKERS).toBe(
    'guardianx-kafka.soc.svc:9092',
  );
});

it('takes outside servers, with credentials from existing Secrets', async () => {
  const objects = await render(everything);
  const secret = (name, data) => ({
    kind: 'Secret',
    metadata: { name },
    data: Object.fromEntries(Object.entries(data).map(([key, text]) => [key, btoa(text)])),
  });
  const existing = [
    secret('own', { secret: 'the secret', uri: 'mongodb://db' }),
    secret('kafka-user', { username: 'soc', password: 'the password' }),
    secret('sign-on', { GUARDIANX_OIDC_CLIENT_ID: 'client' }),
  ];
  const store = containerOf(named(objects, 'Deployment', 'store'));
  const env = environmentOf(store, [...objects, ...existing]);

  expect(ofKind(objects, 'StatefulSet')).toEqual([]);
  expect(env).toMatchObject({
    GUARDIANX_SECRET: 'the secret',
    GUARDIANX_PUBLIC_URL: 'https://guardianx.example.com',
    GUARDIANX_RETENTION_DAYS: '365',
    GUARDIANX_OIDC_CLIENT_ID: 'client',
    GUARDIANX_SMS_AUTHORIZATION: 'Basic a: "b"',
    GUARDIANX_SYSLOG_PORT: '5514',
    MONGODB_URI: 'mongodb://db',
    KAFKA_TLS: 'true',
    KAFKA_SASL_MECHANISM: 'scram-sha-512',
    KAFKA_SASL_USERNAME: 'soc',
    KAFKA_SASL_PASSWORD: 'the password',
    KAFKA_REPLICATION_FACTOR: '2',
    NODE_OPTIONS: '--max-semi-space-size=64 --max-old-space-size=921',
  });
  const mounted = store.volumeMounts.map(({ mountPath }) => mountPath);
  for (const file of [env.KAFKA_TLS_CA_FILE, env.KAFKA_TLS_CERT_FILE, env.KAFKA_TLS_KEY_FILE])
    expect(mounted).toContain(join(file, '..'));
});

it('takes the Secrets that Strimzi makes, which hold no user name, for KEDA too', async () => {
  const tls = { clientSecret: 'user', certificateKey: 'user.crt', privateKeyKey: 'user.key' };
  const sasl = { mechanism: 'scram-sha-512', existingSecret: 'user', username: 'soc' };
  const kafka = { ...outside, tls: { enabled: true, ...tls }, sasl };
  const objects = await render({ kafka, autoscaling: { enabled: true } }, withKeda);
  const user = { kind: 'Secret', metadata: { name: 'user' }, data: { password: btoa('word') } };

  const store = containerOf(named(objects, 'Deployment', 'store'));
  expect(environmentOf(store, [...objects, user])).toMatchObject({
    KAFKA_SASL_USERNAME: 'soc',
    KAFKA_SASL_PASSWORD: 'word',
    KAFKA_TLS_CERT_FILE: '/etc/guardianx/kafka-client/user.crt',
    KAFKA_TLS_KEY_FILE: '/etc/guardianx/kafka-client/user.key',
  });
  expect(named(objects, 'TriggerAuthentication', 'kafka').spec).toEqual({
    configMapTargetRef: [
      { parameter: 'username', name: 'guardianx-settings', key: 'KAFKA_SASL_USERNAME' },
    ],
    secretTargetRef: [
      { parameter: 'password', name: 'user', key: 'password' },
      { parameter: 'cert', name: 'user', key: 'user.crt' },
      { parameter: 'key', name: 'user', key: 'user.key' },
    ],
  });
});

it("fits the heap into the memory limit, and adds the operator's options to it", async () => {
  const objects = await render({
    settings: { NODE_OPTIONS: '--use-openssl-ca' },
    workloads: {
      audit: { resources: { limits: { memory: '512Mi' } } },
      store: { env: { NODE_OPTIONS: '--trace-warnings' } },
    },
  });
  const optionsOf = (name) =>
    environmentOf(containerOf(named(objects, 'Deployment', name)), objects).NODE_OPTIONS;
  expect(['audit', 'store'].map(optionsOf)).toEqual([
    '--max-semi-space-size=16 --max-old-space-size=307 --use-openssl-ca',
    '--max-semi-space-size=64 --max-old-space-size=614 --trace-warnings',
  ]);
});

it('gives syslog one protocol, for a balancer that cannot mix them', async () => {
  const objects = await render({ syslog: { type: 'LoadBalancer', port: 514, protocols: ['UDP'] } });
  expect(named(objects, 'Service', 'syslog').spec.ports).toEqual([
    { name: 'syslog-udp', protocol: 'UDP', port: 514, targetPort: 5514 },
  ]);
});

it('runs only an idle pod for maintenance, which the bundled pair lets in', async () => {
  const objects = await render({ maintenance: { enabled: true }, autoscaling: { enabled: true } });
  const running = objects.filter(({ kind }) => /Deployment|Job|Autoscaler/.test(kind));
  expect(running.map(({ metadata }) => metadata.name)).toEqual(['guardianx-maintenance']);
  expect(readConfig(environmentOf(containerOf(running[0]), objects)).mongoUri).toBeDefined();
  for (const server of ['kafka', 'mongodb']) {
    const [{ podSelector }] = named(objects, 'NetworkPolicy', server).spec.ingress[0].from;
    expect(podSelector.matchExpressions[0].values).toContain('maintenance');
  }
});

it('scales the stages by lag where KEDA is, up to their partitions, and all else by CPU', async () => {
  const objects = await render(everything, withKeda);
  const byLag = ofKind(objects, 'ScaledObject').map(({ spec }) => {
    const { consumerGroup, topic } = spec.triggers[0].metadata;
    return [spec.scaleTargetRef.name, consumerGroup, topic, spec.maxReplicaCount];
  });
  expect(byLag).toEqual([
    ['guardianx-evaluate', 'soc.evaluate', `soc.${topics.matches.name}`, 12],
    ['guardianx-match', 'soc.match', `soc.${topics.events.name}`, 12],
    ['guardianx-measure', 'soc.measure', `soc.${topics.events.name}`, 12],
    ['guardianx-normalise', 'soc.normalise', `soc.${topics.rawLogs.name}`, 12],
    ['guardianx-store', 'soc.store', `soc.${topics.events.name}`, 12],
  ]);
  const workloads = ofKind(objects, 'Deployment');
  expect(ofKind(objects, 'HorizontalPodAutoscaler')).toHaveLength(workloads.length - byLag.length);
  expect(workloads.filter(({ spec }) => 'replicas' in spec)).toEqual([]);

  const withoutKeda = await render(everything);
  expect(ofKind(withoutKeda, 'ScaledObject')).toEqual([]);
  expect(named(withoutKeda, 'HorizontalPodAutoscaler', 'store').spec.maxReplicas).toBe(12);
});

it('lets a workload be switched off, or held at one size', async () => {
  const workloads = { physical: { replicas: 0 }, score: { replicas: 3, maxReplicas: 3 } };
  const objects = await render({ autoscaling: { enabled: true }, workloads });
  for (const [name, { replicas }] of Object.entries(workloads)) {
    expect(named(objects, 'Deployment', name).spec.replicas).toBe(replicas);
    expect(named(objects, 'HorizontalPodAutoscaler', name)).toBeUndefined();
  }
});

it('closes every pod to strangers, but for the gateway and syslog', async () => {
  const objects = await render({});
  const covers = ({ matchLabels, matchExpressions: [{ key, values }] }, labels) =>
    selects(matchLabels, labels) && values.includes(labels[key]);
  const open = objects
    .filter(({ spec }) => spec?.template)
    .flatMap(({ spec: { template } }) => {
      const policies = ofKind(objects, 'NetworkPolicy').filter(({ spec }) =>
        covers(spec.podSelector, template.metadata.labels),
      );
      const rules = policies
        .flatMap(({ spec }) => spec.ingress)
        .filter(({ from }) => !from?.length);
      const ports = policies.length > 0 ? rules.flatMap(({ ports }) => ports) : [{ port: 'any' }];
      const { name } = template.spec.containers[0];
      return ports.map(({ port, protocol = 'TCP' }) => `${name} ${port}/${protocol}`);
    });
  expect(open).toEqual(['gateway 8080/TCP', 'intake 5514/TCP', 'intake 5514/UDP']);
});

it('carries the alert rules and the dashboard unchanged', async () => {
  const objects = await render(everything);
  const file = (name) => readFileSync(join(chart, 'files', name), 'utf8');
  expect(named(objects, 'PrometheusRule', 'alerts').spec).toEqual(
    parse(file('prometheus-rules.yml')),
  );
  expect(named(objects, 'ConfigMap', 'dashboard').data['guardianx.json']).toBe(
    file('grafana-dashboard.json'),
  );
});

it.each([
  [{ replicas: 2 }, 'replicas'],
  [{ workloads: { store: { replica: 2 } } }, 'replica'],
  [{ workloads: { store: { replicas: -1 } } }, '/workloads/store/replicas'],
  [{ workloads: { store: { replicas: 7 } } }, 'kafka.partitions gives work to only 6'],
  [{ workloads: { stroe: { replicas: 2 } } }, '/workloads/stroe'],
  [{ defaults: { resources: { limits: { memory: '1G' } } } }, '/limits/memory'],
  [{ kafka: { brokers: ['kafka'] } }, '/kafka/brokers/0'],
  [{ kafka: { tls: { enabled: true } } }, '/kafka/tls/enabled'],
  [{ kafka: { ...outside, tls: { caSecret: 'ca' } } }, '/kafka/tls/caSecret'],
  [{ kafka: { ...outside, sasl: { mechanism: 'plain' } } }, '/kafka/sasl/existingSecret'],
  [{ kafka: { ...outside, sasl: { existingSecret: 'user' } } }, '/kafka/sasl/existingSecret'],
  [{ mongodb: { uri: 'db:27017' } }, '/mongodb/uri'],
  [{ ingress: { enabled: true } }, '/ingress/host'],
  [{ settings: { GUARDIANX_SECRET: 'in a ConfigMap' } }, 'GUARDIANX_SECRET'],
  [{ syslog: { port: 8080 } }, '/syslog/port'],
  [{ syslog: { extraPorts: [{ port: 601, protocols: ['TCP'] }] } }, '/syslog/extraPorts/0/port'],
])('refuses %j', async (values, cause) => {
  await expect(render(values)).rejects.toThrow(cause);
});
