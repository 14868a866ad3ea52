import { makeCertificate, removeFolder, temporaryFolder, workspaceRoot } from '@guardianx/testing';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { knownSettings, misspellingsIn, readAllSettings, secretHider } from '.';
import { withReference } from './reference';

const read = (...path) => readFileSync(join(workspaceRoot, ...path), 'utf8');

it('has a reference that is current. If not, run: node scripts/settings-reference.js', () => {
  const page = read('docs/configuration.md');
  expect(page).toBe(withReference(page));
  for (const name of knownSettings.keys()) expect(page).toContain(`| \`${name}\` |`);
});

it("knows every variable that the product's code names", () => {
  const sources = ['apps', 'libs']
    .flatMap((top) => readdirSync(join(workspaceRoot, top)).map((name) => join(top, name, 'src')))
    .filter((folder) => !/e2e|testing/.test(folder))
    .flatMap((folder) =>
      readdirSync(join(workspaceRoot, folder), { recursive: true }).map((it) => join(folder, it)),
    )
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file) && !file.includes('platform/src/settings'));
  const named = new Set(sources.flatMap((file) => read(file).match(/GUARDIANX_[A-Z]\w+/g) ?? []));
  expect(named.size).toBeGreaterThan(40);
  expect([...named].filter((name) => !knownSettings.has(name))).toEqual([]);
});

it.each([
  [{ GUARDIANX_METRICS_PORT: 'http' }, 'GUARDIANX_METRICS_PORT: must be a number from 1 to 65535'],
  [{ GUARDIANX_LOG_LEVEL: 'loud' }, /GUARDIANX_LOG_LEVEL.*"debug"/],
  [{ KAFKA_TLS: 'maybe' }, 'KAFKA_TLS: must be true or false'],
  [{ KAFKA_BROKERS: 'SSL://kafka:9093' }, 'must be host:port'],
  [{ KAFKA_REPLICATION_FACTOR: '2.5' }, 'must be a whole number'],
  [{ KAFKA_SASL_MECHANISM: 'gssapi' }, /KAFKA_SASL_MECHANISM.*scram-sha-512/],
  [{ KAFKA_SASL_MECHANISM: 'PLAIN', KAFKA_SASL_USERNAME: 'me' }, 'needs KAFKA_SASL_PASSWORD'],
  [{ KAFKA_SASL_USERNAME: 'me' }, 'KAFKA_SASL_USERNAME needs KAFKA_SASL_MECHANISM'],
  [{ KAFKA_TLS: 'true', KAFKA_TLS_CA_FILE: '/no/ca.pem' }, /KAFKA_TLS_CA_FILE.*no such file/],
  [{ KAFKA_TLS: 'true', KAFKA_TLS_CA_FILE: __filename }, 'does not hold a certificate'],
  [{ GUARDIANX_SMTP_URL: 'smtp://mail.example.com' }, 'needs GUARDIANX_MAIL_FROM'],
  [{ GUARDIANX_AUTH_PORT: '0', GUARDIANX_NAMESPACE: '.' }, /NAMESPACE.*AUTH_PORT/],
])('names what is wrong with %j', (environment, message) => {
  expect(() => readAllSettings(environment)).toThrow(message);
});

it('refuses files of TLS that would be ignored, or do not belong together', async () => {
  const folder = await temporaryFolder();
  const [KAFKA_TLS_CERT_FILE, KAFKA_TLS_KEY_FILE] = [join(folder, 'cert'), join(folder, 'key')];
  writeFileSync(KAFKA_TLS_CERT_FILE, makeCertificate().certificate);
  writeFileSync(KAFKA_TLS_KEY_FILE, makeCertificate().privateKey);
  const files = { KAFKA_TLS_CERT_FILE, KAFKA_TLS_KEY_FILE };
  expect(() => readAllSettings(files)).toThrow('KAFKA_TLS_CERT_FILE needs KAFKA_TLS');
  expect(() => readAllSettings({ ...files, KAFKA_TLS: 'true' })).toThrow('is not the key of');
  expect(() => readAllSettings({ ...files, KAFKA_TLS_KEY_FILE: __filename })).toThrow(
    'does not hold an unencrypted private key',
  );
  await removeFolder(folder);
});

it('never quotes a value that may be secret', () => {
  const secret = '-----BEGIN hunter2';
  for (const name of knownSettings.keys()) {
    if (/PROXIES|ALLOW|TIMEZONE/.test(name)) continue;
    expect(() => {
      readAllSettings({ [name]: secret, GUARDIANX_LOG_LEVEL: 'loud' });
    }).not.toThrow('hunter2');
  }
});

it('hides secrets, and the passwords of URLs in both spellings', () => {
  const hide = secretHider({
    KAFKA_SASL_PASSWORD: 'correct horse',
    MONGODB_URI: 'mongodb://me:p%40ssword@a:1,b:2/?tlsCertificateKeyFilePassword=battery',
    GUARDIANX_ADMIN_PASSWORD: 'me',
  });
  expect(hide('correct horse, me:p%40ssword@a:1, p@ssword, battery')).toBe(
    '[hidden], me:[hidden]@a:1, [hidden], [hidden]',
  );
});

it.each([
  ['GUARDIANX_RETENSION_DAYS', 'GUARDIANX_RETENTION_DAYS'],
  ['GUARDIANX_LOGLEVEL', 'GUARDIANX_LOG_LEVEL'],
  ['GUARDIANX_KAFKA_BROKERS', 'KAFKA_BROKERS'],
  ['KAFKA_SASL_PASWORD', 'KAFKA_SASL_PASSWORD'],
  ['MONGODB_URL', 'MONGODB_URI'],
])('takes %s for %s', (given, meant) => {
  expect([...misspellingsIn({ [given]: 'x' }).values()]).toEqual([
    `${given} is not a setting, and is ignored. Did you mean ${meant}?`,
  ]);
});

it('takes no notice of what Kubernetes and other programs set', () => {
  const environment = {
    GUARDIANX_AUTH_SERVICE_HOST: '10.0.0.7',
    GUARDIANX_AUTH_SERVICE_PORT: '80',
    GUARDIANX_AUTH_SERVICE_PORT_HTTP: '80',
    GUARDIANX_AUTH_PORT: 'tcp://10.0.0.7:80',
    GUARDIANX_AUTH_PORT_80_TCP: 'tcp://10.0.0.7:80',
    GUARDIANX_AUTH_PORT_80_TCP_PORT: '80',
    GUARDIANX_SYSLOG_PORT: 'udp://10.0.0.8:514',
    GUARDIANX_KAFKA_PORT: 'tcp://10.0.0.9:9092',
    KAFKA_HEAP_OPTS: '-Xmx1g',
  };
  expect(misspellingsIn(environment).size).toBe(0);
  expect(readAllSettings(environment)).toMatchObject({
    GUARDIANX_AUTH_PORT: 8081,
    GUARDIANX_SYSLOG_PORT: 5514,
  });
});
