import { routes } from '@guardianx/contracts';
import {
  eventually,
  removeFolder,
  startInstance,
  startPythonTool,
  stixIndicator,
  temporaryFolder,
} from '@guardianx/testing';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const mediaType = 'application/taxii+json;version=2.1';
const account = { username: 'mira', password: 'correct horse' };
const [shared, secret] = [true, false].map((can_read) => ({
  id: `5b0e6c1a-7d42-4f3e-9a88-00000000000${Number(can_read)}`,
  title: 'Indicators',
  can_read,
  can_write: true,
  media_types: [],
  objects: [],
  manifest: [],
}));
const collection = `/intel/collections/${shared.id}/`;

let app, folder, medallion;
beforeAll(async () => {
  folder = await temporaryFolder();
  const [filename, config] = [join(folder, 'data.json'), join(folder, 'config.json')];
  const information = { title: 'Intel', versions: [mediaType], max_content_length: 1e6 };
  const data = {
    '/discovery': { title: 'Larch', api_roots: ['/intel/', '/closed/'] },
    intel: { information, status: [], collections: [secret, shared] },
  };
  const settings = {
    backend: {
      module: 'medallion.backends.memory_backend',
      module_class: 'MemoryBackend',
      filename,
    },
    users: { [account.username]: account.password },
    taxii: { max_page_size: 2 },
  };
  await writeFile(filename, JSON.stringify(data));
  await writeFile(config, JSON.stringify(settings));
  medallion = await startPythonTool('medallion', [config]);
  app = await startInstance({ env: { GUARDIANX_OUTBOUND_ALLOW: '127.0.0.1' } });
}, 600_000);
afterAll(async () => {
  await app?.dispose();
  medallion?.close();
  await removeFolder(folder);
});

async function add(objects) {
  const authorization = `Basic ${btoa(`${account.username}:${account.password}`)}`;
  const response = await fetch(`${medallion.url}${collection}objects/`, {
    method: 'POST',
    headers: { accept: mediaType, 'content-type': mediaType, authorization },
    body: JSON.stringify({ objects }),
  });
  expect(await response.json()).toMatchObject({ success_count: objects.length });
}

const settingsOf = (path, more) => ({
  kind: 'taxii',
  url: medallion.url + path,
  ...account,
  ...more,
});
const indicators = Array.from({ length: 7 }, (_, n) =>
  stixIndicator(`[ipv4-addr:value = '198.51.100.${n}']`),
);
const feeds = [];

it.each([
  ['/taxii2/', { password: 'wrong' }, 'authentication', /refuses the user name/],
  [`/intel/collections/${secret.id}/`, {}, 'validation', /can read no collection/],
  ['/nowhere/', {}, 'validation', /404/],
])('says what is wrong with %s %j', async (path, more, kind, message) => {
  const { streams } = await app.call(routes.testNewFeed, { body: settingsOf(path, more) });
  expect(streams[0].problem).toMatchObject({ kind, message: expect.stringMatching(message) });
});

it('reads every page of one upload, from any of the URLs that lead to it', async () => {
  await add(indicators);
  for (const path of [
    '/taxii2',
    '/intel/',
    '/intel/collections/',
    collection,
    `${collection}objects`,
  ]) {
    const body = settingsOf(path, { name: path, pollingInterval: 5 });
    expect((await app.call(routes.testNewFeed, { body })).streams[0].problem).toBeNull();
    feeds.push(await app.call(routes.createFeed, { body }));
  }
  await eventually(async () => {
    const counts = (await app.call(routes.countFeedIndicators)).feeds;
    expect(counts.map(({ indicators }) => indicators)).toEqual([7, 7, 7, 7, 7]);
  });
});

it('follows a revocation', async () => {
  const [{ id }] = indicators;
  await add([{ ...indicators[0], modified: new Date().toISOString(), revoked: true }]);
  const params = { feedId: feeds[0].id, id };
  await eventually(async () => {
    const listed = await app.call(routes.listReportIndicators, { params });
    expect(listed.indicators).toMatchObject([{ value: '198.51.100.0', state: 'revoked' }]);
    const [feed] = (await app.call(routes.listFeeds)).integrations;
    expect(feed.streams).toMatchObject([{ stored: 8, skipped: 0, lastError: null }]);
  });
});
