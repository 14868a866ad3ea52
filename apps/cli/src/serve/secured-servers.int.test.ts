import { routes } from '@guardianx/contracts';
import { freePort, prepareKafka, prepareMongodb, run, Supervisor } from '@guardianx/local-servers';
import {
  eventually,
  makeCertificate,
  removeFolder,
  runGuardianx,
  startInstance,
  storedEvents,
  temporaryFolder,
} from '@guardianx/testing';
import { MongoClient } from 'mongodb';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { services } from './services';

jest.setTimeout(300_000);

const passwords = { kafka: 'kafka-password', mongodb: 'p@ss/of-mongodb', wrong: 'wrong-password' };
const progress = { note: (message) => process.stderr.write(`${message}\n`) };
let folder, supervisor, settings;

function fileWith(name, text) {
  writeFileSync(join(folder, name), text, { mode: 0o600 });
  return join(folder, name);
}

/** A second listener, which wants a client certificate and a password too. */
async function prepareSecuredKafka() {
  const [broker, client, port] = [makeCertificate(), makeCertificate(), await freePort()];
  const { program } = await prepareKafka(join(folder, 'kafka'), progress);
  const file = join(program.cwd, 'server.properties');
  const valueOf = (key) => new RegExp(`^${key}=(.*)`, 'm').exec(readFileSync(file, 'utf8'))[1];
  const listeners = `${valueOf('listeners')},SECURED://127.0.0.1:${port}`;
  const modules = 'org.apache.kafka.common.security';
  const own = {
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': fileWith('broker.pem', broker.privateKey + broker.certificate),
    'ssl.truststore.type': 'PEM',
    'ssl.truststore.location': fileWith('client.crt', client.certificate),
    'ssl.client.auth': 'required',
    'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
    'plain.sasl.jaas.config': `${modules}.plain.PlainLoginModule required user_app="${passwords.kafka}";`,
    'scram-sha-256.sasl.jaas.config': `${modules}.scram.ScramLoginModule required;`,
    'scram-sha-512.sasl.jaas.config': `${modules}.scram.ScramLoginModule required;`,
  };
  const lines = [
    `listeners=${listeners}`,
    `advertised.listeners=${listeners}`,
    `listener.security.protocol.map=${valueOf('listener.security.protocol.map')},SECURED:SASL_SSL`,
    ...Object.entries(own).map(([key, value]) => `listener.name.secured.${key}=${value}`),
  ];
  appendFileSync(file, `${lines.join('\n')}\n`);

  // SCRAM's users are written when the storage is formatted.
  rmSync(join(program.cwd, 'data'), { recursive: true });
  const format = 'kafka.tools.StorageTool format --config=server.properties --cluster-id=secured';
  const users = [256, 512].map(
    (bits) => `--add-scram=SCRAM-SHA-${bits}=[name=app,password=${passwords.kafka}]`,
  );
  await run(program.command, [...program.args.slice(0, -2), ...format.split(' '), ...users], {
    cwd: program.cwd,
  });
  const env = {
    KAFKA_BROKERS: `127.0.0.1:${port}`,
    KAFKA_TLS: 'true',
    KAFKA_TLS_CA_FILE: fileWith('broker.crt', broker.certificate),
    KAFKA_TLS_CERT_FILE: own['ssl.truststore.location'],
    KAFKA_TLS_KEY_FILE: fileWith('client.key', client.privateKey),
    KAFKA_SASL_MECHANISM: 'scram-sha-512',
    KAFKA_SASL_USERNAME: 'app',
    KAFKA_SASL_PASSWORD: passwords.kafka,
  };
  return { program, env };
}

const signedIn = (uri, user, password) =>
  uri.replace(/\/\/(.*@)?/, `//${user}:${encodeURIComponent(password)}@`);

/** Just what docs/configuration.md asks for. */
async function createUser(address) {
  const create = async (uri, command) => {
    const client = new MongoClient(uri);
    await client.db('admin').command(command);
    await client.close();
  };
  // Until there is a user, loopback may do these two things.
  const members = [{ _id: 0, host: new URL(address).host }];
  await create(address, { replSetInitiate: { _id: 'guardianx', members } });
  await eventually(() => create(address, { createUser: 'root', pwd: 'root', roles: ['root'] }));
  const roles = [...services.keys()]
    .filter((name) => name !== 'gateway')
    .map((name) => ({ role: 'readWrite', db: `guardianx-${name}` }));
  await create(signedIn(address, 'root', 'root'), {
    createUser: 'app',
    pwd: passwords.mongodb,
    roles,
  });
  return signedIn(address, 'app', passwords.mongodb);
}

beforeAll(async () => {
  folder = await temporaryFolder();
  supervisor = await Supervisor.open(folder, progress);
  const kafka = await prepareSecuredKafka();
  const mongodb = await prepareMongodb(join(folder, 'mongodb'), progress);
  mongodb.program.args.push('--auth', `--keyFile=${fileWith('members', 'sharedByTheMembers')}`);
  await supervisor.start(kafka.program, { ...mongodb.program, probe: undefined });
  settings = {
    ...kafka.env,
    MONGODB_URI: await createUser(mongodb.address),
    GUARDIANX_NAMESPACE: 'guardianx',
    GUARDIANX_PARTITIONS: '1',
    GUARDIANX_SECRET: 'a secret that is for this test and no other',
  };
});
afterAll(async () => {
  await supervisor.stop();
  await removeFolder(folder);
});

const migrate = (env) => runGuardianx(['migrate'], { env: { ...settings, ...env } });

it('migrates twice at once, with PLAIN and with SCRAM', async () => {
  const runs = ['plain', 'scram-sha-256'].map((name) => migrate({ KAFKA_SASL_MECHANISM: name }));
  expect(await Promise.all(runs)).toMatchObject([{ code: 0 }, { code: 0 }]);
});

// Side by side, since kafkajs spends seconds on retries before it gives a refusal.
it.concurrent.each([
  ['Kafka refused the user "app"', () => ({ KAFKA_SASL_PASSWORD: passwords.wrong })],
  [
    'Kafka refused the user "app"',
    () => ({ KAFKA_SASL_MECHANISM: 'plain', KAFKA_SASL_PASSWORD: passwords.wrong }),
  ],
  ["Kafka's certificate is not trusted", () => ({ KAFKA_TLS_CA_FILE: '' })],
  ['Kafka wants a client certificate', () => ({ KAFKA_TLS_CERT_FILE: '', KAFKA_TLS_KEY_FILE: '' })],
  [
    'Check MONGODB_URI: Authentication failed',
    () => ({ MONGODB_URI: signedIn(settings.MONGODB_URI, 'app', passwords.wrong) }),
  ],
  ['needs the role readWrite', () => ({ GUARDIANX_NAMESPACE: 'another' })],
])('ends with "%s", and tells no password', async (message, env) => {
  const { code, stdout, stderr } = await migrate(env());
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  for (const password of Object.values(passwords)) expect(stdout + stderr).not.toContain(password);
});

it('may end its own sessions with no privilege for that', async () => {
  const client = new MongoClient(settings.MONGODB_URI);
  const session = client.startSession();
  session.startTransaction();
  await client.db('guardianx-auth').collection('layout').findOne({}, { session });
  await client.db('admin').command({ killSessions: [session.id] });
  await expect(session.commitTransaction()).rejects.toThrow(/aborted/);
  await client.close();
});

it('runs the whole product, and backs it up', async () => {
  const app = await startInstance({ env: settings });
  try {
    const line = 'sshd[7]: Failed password for root from 203.0.113.9 port 22 ssh2';
    await app.call(routes.ingest, { body: { source: 'ssh', logs: ['over TLS'] } });
    await app.call(routes.ingest, { body: { logs: Array(20).fill(`Jan  1 00:00:00 db ${line}`) } });
    await storedEvents(app, { q: 'source:ssh' }, ['over TLS']);
    await eventually(async () => {
      expect((await app.call(routes.listIncidents)).total).toBeGreaterThan(0);
      expect((await app.call(routes.getSystemHealth)).healthy).toBe(true);
    });
    const backup = await runGuardianx(['backup', join(folder, 'backup')], { env: settings });
    expect([backup.code, backup.stderr]).toEqual([0, expect.stringContaining('Backed up')]);
    expect(app.run.stderr).not.toMatch(/not authorized|requires authentication/i);
  } finally {
    await app.dispose();
  }
});
