import { routes } from '@guardianx/contracts';
import { runGuardianx } from '@guardianx/testing';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { button, expect, stat, test, visit } from './fixtures';

const ingestUrl = `**${routes.ingest.path}`;
const report = (page, name) => page.getByRole('listitem', { name, exact: true });

const lines = (count) =>
  Array.from(
    { length: count },
    (_, index) => `<13>1 2021-05-01T10:00:00Z elm app - - - Line ${index}\n`,
  ).join('');

async function choose(page, files) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Upload files').press('Enter');
  const mimeType = 'application/octet-stream';
  await (
    await chooser
  ).setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType,
      buffer: Buffer.from(content),
    })),
  );
}

test('dropped files give the events that the command gives', async ({ page, app }) => {
  const files = {
    'zipped.bin': gzipSync(
      'Mar 14 09:26:53 elm sshd[7]: Invalid user zoë from 192.0.2.1 port 4\r\n',
    ),
    'excel.csv': Buffer.from(
      '\uFEFFtime;user;message\r\n2021-05-01 10:00:00;zoë;"a;b"\r\n',
      'utf16le',
    ),
    'wrapped.json': Buffer.from(
      JSON.stringify({ value: [{ time: 1620000000, message: 'one' }] }, null, 2),
    ),
  };
  await visit(page, app, '/log-ingestion?section=sources');
  await expect(button(page, 'Upload files')).toBeVisible();
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries)
        transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
  );
  await page.dispatchEvent('main', 'dragenter', { dataTransfer });
  await expect(page.getByText('Drop log files to upload them')).toBeVisible();
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await page.getByLabel('Source', { exact: true }).fill('dropped');
  await page.getByLabel('Time zone').fill('Europe/Berlin');
  await button(page, 'Upload 3 files').click();
  await expect(page.getByText('3 logs accepted in all.')).toBeVisible();

  for (const [name, bytes] of Object.entries(files))
    await writeFile(join(app.dataDir, name), bytes);
  await runGuardianx([
    ...['ingest', '--url', app.url, '--token', await app.token()],
    ...['--source', 'typed', '--timezone', 'Europe/Berlin'],
    ...Object.keys(files).map((name) => join(app.dataDir, name)),
  ]);
  const eventsOf = async (source) => {
    const list = () => app.call(routes.listEvents, { query: { source, from: '2000-01-01' } });
    await expect.poll(async () => (await list()).total).toBe(3);
    return (await list()).logs.map(({ id, receivedAt, source, ...event }) => event);
  };
  const dropped = await eventsOf('dropped');
  expect(dropped).toEqual(await eventsOf('typed'));
  expect(dropped).toContainEqual(
    expect.objectContaining({ timestamp: '2021-05-01T08:00:00.000Z', message: 'a;b' }),
  );
});

test('the result names what was left out, doubtful or damaged', async ({ page, app }) => {
  await visit(page, app, '/log-ingestion');
  await choose(page, {
    'cut.gz': gzipSync(lines(100)).subarray(0, -20),
    'odd.log': `${lines(1)}${'x'.repeat(300_000)}\n{"time": "01/02/2021 10:00:00"}\n`,
  });
  await button(page, 'Upload 2 files').click();
  await expect(report(page, 'cut.gz')).toContainText(/Failed.*gzip data is damaged/);
  await expect(report(page, 'odd.log')).toContainText('2 logs accepted, 1 left out');
  await expect(report(page, 'odd.log').getByRole('listitem')).toHaveText([
    /Line 2 Left out: longer than the limit/,
    /Line 3 The time "01\/02\/2021 10:00:00" could have the day or the month first/,
  ]);
  await report(page, 'odd.log').getByRole('link', { name: 'View events' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(stat(page, 'Total Events')).toHaveText('2');
});

test('a batch whose answer is lost is stored once, and a wait can be cancelled', async ({
  page,
  app,
  allowErrors,
}) => {
  allowErrors(/(429|503).*security-log-ingestion/);
  const busy = (status, seconds) => ({
    status,
    headers: { 'retry-after': seconds },
    json: { success: false, message: 'Intake is full' },
  });
  let requests = 0;
  await page.context().route(ingestUrl, async (route) => {
    if (++requests === 1) await route.fetch().then(() => route.fulfill(busy(503, '1')));
    else await (requests === 2 ? route.continue() : route.fulfill(busy(429, '200')));
  });
  await visit(page, app, '/log-ingestion');
  await choose(page, { 'long.log': lines(10_001), 'next.log': lines(1) });
  await button(page, 'Upload 2 files').click();
  await expect(page.getByText('Intake is full. Trying again in 200 s.')).toBeVisible();
  await button(page, 'Cancel upload').click();
  await expect(report(page, 'long.log')).toContainText(
    /Cancelled.*10,000 logs accepted, as far as line 10,000/,
  );
  await expect(report(page, 'next.log')).toContainText('Cancelled');
  await page.getByRole('link', { name: 'View events' }).click();
  await expect(stat(page, 'Total Events')).toHaveText('10,000');
});
