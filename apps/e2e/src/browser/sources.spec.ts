import { routes, topics } from '@guardianx/contracts';
import { outsideServers } from '@guardianx/local-servers';
import { Bus } from '@guardianx/messaging';
import { makeCertificate, startStandIn, startTestServers } from '@guardianx/testing';
import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { connect } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import {
  button,
  escapeDialog,
  expect,
  fact,
  rowsOf,
  sendLogs,
  test as base,
  toasts,
  visit,
} from './fixtures';

// The servers are started apart from the instance, so that a test can publish to its Kafka.
const test = base.extend({
  servers: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const servers = await startTestServers(outsideServers());
      await use(servers.env);
      await servers.dispose();
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  installation: [
    ({ servers }, use) => use({ env: { ...servers, GUARDIANX_OUTBOUND_ALLOW: '127.0.0.0/8' } }),
    { scope: 'worker' },
  ],
});

const sourcesUrl = '/log-ingestion?section=sources';
const card = (page, name) => page.getByRole('article', { name, exact: true });
const toast = (page, text) => toasts(page).filter({ hasText: text }).last();
const sendSyslog = (port, text) => connect(port, '127.0.0.1').end(`<13>1 - - - - - - ${text}\n`);

const vendorToken = 'vendor-secret';
let vendor;
test.beforeAll(async () => {
  vendor = await startStandIn(({ url, headers }, response) => {
    if (headers.authorization !== `Bearer ${vendorToken}`) response.writeHead(401).end();
    else if (url.pathname === '/poll') return { logs: [{ id: 'a', message: 'Polled log' }] };
    else {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.write('data: {"message": "Streamed log"}\n\n');
    }
  });
});
test.afterAll(() => vendor.close());

test('a URL source is added, disconnected, connected and deleted', async ({ page, app }) => {
  await visit(page, app, '/log-ingestion');
  await page.getByRole('tab', { name: 'Log Sources' }).click();
  await expect(page).toHaveURL(sourcesUrl);
  await expect(page.getByText('No Log Sources Connected')).toBeVisible();
  const url = page.getByLabel('URL', { exact: true });

  await test.step('the form checks its input, and resets on cancel', async () => {
    await button(page, 'Add First Source').click();
    await expect(page.getByLabel('Source type')).toHaveValue('siem-generic');
    await expect(page.getByLabel('Format')).toHaveValue('json');
    await expect(button(page, 'Connect')).toBeDisabled();
    await url.press('Enter');
    await expect(toast(page, 'URL is required')).toBeVisible();

    await page.getByLabel('Ingestion', { exact: true }).selectOption('Polling');
    const interval = page.getByLabel('Polling interval');
    await expect(interval).toHaveValue('60');
    for (const [typed, kept] of [
      ['2', '5'],
      ['', '60'],
    ]) {
      await interval.fill(typed);
      await interval.blur();
      await expect(interval).toHaveValue(kept);
    }
    await url.fill('typed');
    await button(page, 'Cancel').click();
    await button(page, 'Add Source').click();
    await expect(url).toHaveValue('');
    await expect(page.getByLabel('Ingestion', { exact: true })).toHaveValue('streaming');
  });

  const source = card(page, 'siem-generic');
  await test.step('its card shows what it does', async () => {
    await url.fill(`${vendor.url}/stream`);
    await page.getByLabel('Auth token').fill(vendorToken);
    await button(page, 'Connect').click();
    await expect(toast(page, 'Connected to siem-generic log source')).toBeVisible();
    await expect(button(page, 'Add Source')).toBeFocused();
    await expect(source).toContainText(`${vendor.url}/stream`);
    await expect(source.getByText('Connected')).toBeVisible();
    await expect(fact(source, 'Format')).toHaveText('json');
    await expect(fact(source, 'Ingestion')).toHaveText('Streaming');
    await expect(fact(source, 'Last message')).toHaveText(/^\d+s ago$/);
    await source.getByRole('link', { name: 'Events' }).click();
    await expect(button(page, 'Streamed log')).toBeVisible();
    await page.goBack();
  });

  await test.step('a disconnected source leaves the list, and can come back', async () => {
    await button(page, 'Disconnect siem-generic').click();
    await expect(toast(page, 'Disconnected from siem-generic log source')).toBeVisible();
    await expect(page.getByText('No Log Sources Connected')).toBeVisible();
    await page.getByText('Disconnected sources (1)').click();
    await button(page, 'Connect siem-generic').click();
    await button(page, 'Disconnect siem-generic').click();
    await page.getByText('Disconnected sources (1)').click();
    await button(page, 'Delete siem-generic').click();
    await button(page, 'Delete').click();
    await expect(page.getByText('Disconnected sources')).toBeHidden();
  });
});

test('a source that fails says why, and is mended by an edit', async ({ page, app }) => {
  await visit(page, app, `${sourcesUrl}&add=1`);
  await page.getByLabel('Source type').selectOption('azure-security');
  await page.getByLabel('Display name').fill('<b>Cloud</b>');
  await page.getByLabel('URL', { exact: true }).fill(`${vendor.url}/poll`);
  await page.getByLabel('Auth token').fill('wrong');
  await page.getByLabel('Ingestion', { exact: true }).selectOption('Polling');
  await button(page, 'Connect').click();
  await expect(toast(page, /^Failed to connect to azure-security: .*401/)).toBeVisible();
  const source = card(page, '<b>Cloud</b>');
  await expect(source).toContainText(/Disconnected.*401/);
  await expect(fact(source, 'Last message')).toHaveText('N/A');

  await expect(page.getByLabel('Auth token')).toHaveValue('');
  await page.getByLabel('Auth token').fill(vendorToken);
  await button(page, 'Save').click();
  await expect(source.getByText('Connected', { exact: true })).toBeVisible();
  await expect(fact(source, 'Interval')).toHaveText('60s');

  // The token is kept, and a problem in the fold is brought into view.
  await button(page, 'Edit <b>Cloud</b>').click();
  await page.getByLabel('Polling interval').fill('90');
  await page.getByText('Advanced', { exact: true }).click();
  await page.getByLabel('Time zone').fill('Mars');
  await page.getByText('Advanced', { exact: true }).click();
  await button(page, 'Save').click();
  await expect(page.getByLabel('Time zone')).toBeFocused();
  await expect(page.getByLabel('Time zone')).toHaveAccessibleDescription(/Not a time zone/);
  await page.getByLabel('Time zone').fill('Europe/Berlin');
  await button(page, 'Save').click();
  await expect(fact(source, 'Interval')).toHaveText('90s');
  expect((await app.call(routes.listSources)).sources).toMatchObject([
    { hasToken: true, status: 'connected', timezone: 'Europe/Berlin' },
  ]);
});

test("a shipper's snippet sends logs with a key that is shown once", async ({ page, app }) => {
  await visit(page, app, `${sourcesUrl}&add=1`);
  await page.getByLabel('Source type').selectOption('Splunk HEC');
  await page.getByLabel('Display name').fill('proxy');
  await button(page, 'Connect').click();
  await button(page, 'Create API key').click();
  const snippet = page.getByRole('group', { name: 'curl snippet' });
  await expect(snippet).not.toContainText('YOUR_API_KEY');
  await promisify(exec)(`${await snippet.innerText()} --silent --fail --noproxy '*'`);
  await button(page, 'Done').click();

  await button(page, 'Snippets proxy').press('Enter');
  await expect(snippet).toContainText('YOUR_API_KEY');
  await escapeDialog(page);
  await expect(button(page, 'Snippets proxy')).toBeFocused();
  await page.goto('/log-ingestion?source=proxy');
  await expect(button(page, 'Hello from curl')).toBeVisible();
});

test('listeners take over the built-in port, and show drops and silence', async ({ page, app }) => {
  const port = await app.sourcePort();
  const guarded = {
    name: 'guarded',
    port,
    allowedSenders: ['192.0.2.0/24'],
    silentAfterSeconds: 5,
  };
  await app.call(routes.createSource, { body: { type: 'syslog', ...guarded } });
  // Only a source that has sent something can go silent.
  await sendLogs(app, 'guarded', [{ message: 'Last words' }]);
  sendSyslog(app.syslogPort, 'To the built-in listener');

  await visit(page, app, sourcesUrl);
  await button(page, 'Set up syslog').click();
  await expect(page.getByLabel('Port')).toHaveValue(String(app.syslogPort));
  await button(page, 'Connect').click();
  await expect(toast(page, 'Connected to syslog log source')).toBeVisible();
  await expect(card(page, 'syslog')).toContainText(`UDP and TCP port ${app.syslogPort}`);
  await expect(button(page, 'Set up syslog')).toBeHidden();
  // Only now, since other replicas open a new port a moment after the one that was asked.
  sendSyslog(port, 'From a stranger').on('error', () => undefined);
  await expect(card(page, 'guarded')).toContainText(/1 log dropped\..*127\.0\.0\.1/);
  await expect(card(page, 'guarded').getByText('Silent')).toBeVisible();
});

test('a TLS listener keeps its key through an edit', async ({ page, app }) => {
  const [port, { certificate, privateKey }] = [await app.sourcePort(), makeCertificate()];
  await visit(page, app, `${sourcesUrl}&add=1`);
  await page.getByLabel('Source type').selectOption('syslog');
  await page.getByLabel('Display name').fill('sealed');
  await page.getByLabel('Protocol').selectOption('TLS');
  await page.getByLabel('Certificate').fill(certificate);
  await page.getByLabel('Private key').fill(privateKey);
  await button(page, 'Connect').click();
  await expect(page.getByLabel('Port')).toHaveAccessibleDescription('Port is required');
  await page.getByLabel('Port').fill(String(port));
  await button(page, 'Connect').click();

  await button(page, 'Edit sealed').click();
  await expect(page.getByLabel('Private key')).toHaveValue('');
  await page.getByLabel('Allowed senders').fill('127.0.0.1, 10.0.0.0/8');
  await button(page, 'Save').click();
  await expect(toast(page, 'Source saved')).toBeVisible();
  connectSecurely({ port, host: '127.0.0.1', ca: certificate }).end('<13>1 - - - - - - Over TLS\n');
  await card(page, 'sealed').getByRole('link', { name: 'Events' }).click();
  await expect(button(page, 'Over TLS')).toBeVisible();
});

test('fields are extracted from logs that were not understood', async ({
  page,
  app,
  allowErrors,
}) => {
  allowErrors(/400.*\/api\/events\/preview/);
  await app.call(routes.createSource, { body: { type: 'http', name: 'doors' } });
  await sendLogs(app, 'doors', ['badge mira at gate 4', { message: 'Understood' }]);
  await visit(page, app, sourcesUrl);
  await page.getByRole('link', { name: '1 parse failure of doors' }).click();
  await expect(rowsOf(page, 'Security events')).toHaveText([/badge mira at gate 4/]);
  await page.goBack();

  await button(page, 'Extract fields doors').click();
  await button(page, 'Use latest logs').click();
  await expect(page.getByRole('textbox', { name: 'Sample 1' })).toHaveValue('badge mira at gate 4');
  await button(page, 'Add pattern').click();
  const pattern = page.getByRole('textbox', { name: 'Pattern 2' });
  await expect(pattern).toBeFocused();
  await pattern.fill('badge (?<user.name>\\w+');
  await expect(pattern).toHaveAccessibleDescription(/Not a valid regular expression/);
  await expect(button(page, 'Save')).toBeDisabled();

  await pattern.fill('badge (?<user.name>\\w+) at gate (?<gate>\\d+)');
  await expect(fact(page.getByRole('group', { name: 'sample 1' }), 'user.name')).toHaveText('mira');
  await expect(page.getByRole('group', { name: 'sample 2' })).toContainText('No pattern adds');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await sendLogs(app, 'doors', ['badge ines at gate 7']);
  await page.goto('/log-ingestion?q=gate:7');
  await expect(button(page, 'badge ines at gate 7')).toBeVisible();
});

test('a dead letter is read and replayed', async ({ page, app, servers }) => {
  const batch = {
    id: 'lost',
    receivedAt: Date.now(),
    source: 'lost',
    sourceType: 'siem-generic',
    format: 'auto',
    logs: ['Set aside'],
  };
  const letter = {
    topic: topics.rawLogs.name,
    partition: 0,
    offset: 1e6,
    stage: 'normalise',
    reason: 'A passing bug',
    failedAt: Date.now(),
    value: btoa(JSON.stringify(batch)),
  };
  const bus = new Bus({
    brokers: servers.KAFKA_BROKERS.split(','),
    namespace: app.namespace,
    partitions: 1,
  });
  await bus.connect();
  await bus.publish(topics.deadLetters, [{ value: letter }]);
  await bus.close();

  await visit(page, app, sourcesUrl);
  await button(page, 'A passing bug').click();
  const drawer = page.getByRole('dialog', { name: 'Dead letter', exact: true });
  await expect(drawer.getByRole('group', { name: 'logs' })).toHaveText('Set aside');
  await drawer.getByRole('button', { name: 'Replay' }).click();
  await expect(toast(page, 'Dead letter replayed')).toBeInViewport();
  await expect(drawer.getByText('Replayed')).toBeVisible();
  await page.goto('/log-ingestion?source=lost');
  await expect(button(page, 'Set aside')).toBeVisible();
});

test('a viewer sees sources, and cannot change them or send logs', async ({ page, app }) => {
  await app.call(routes.createSource, { body: { type: 'otlp', name: 'watched' } });
  await visit(page, await app.userWith('viewer'), `${sourcesUrl}&add=1`);
  await expect(card(page, 'watched').getByRole('button')).toHaveText(['Snippets']);
  for (const text of ['Add Source', 'Cancel', 'Test Utilities', 'Upload files', 'Dead letters']) {
    await expect(page.getByText(text)).toBeHidden();
  }
});
