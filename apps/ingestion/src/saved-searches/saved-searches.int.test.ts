import { limits, routes } from '@guardianx/contracts';
import { openDatabase, startInstance } from '@guardianx/testing';

let app, database, stored;
beforeAll(async () => {
  app = await startInstance();
  database = await openDatabase(`${app.namespace}-ingestion`);
  stored = database.db.collection('saved-searches');
});
afterEach(() => stored.deleteMany());
afterAll(() => Promise.all([app.dispose(), database.close()]));

const save = (body) => app.call(routes.createSavedSearch, { body });

async function refusal(route, input) {
  const response = await app.request(route, input);
  return { status: response.status, ...(await response.json()) };
}

it('saves, lists, replaces and deletes', async () => {
  const body = { name: 'root (ssh)', q: 'user.name:root', lastSeconds: 900, columns: ['message'] };
  const { id, ...saved } = await save(body);
  expect(saved).toMatchObject({ ...body, author: app.administrator.email });
  await save({ name: 'Sudo' });
  await save({ name: 'Access' });
  const names = async (query) =>
    (await app.call(routes.listSavedSearches, { query })).searches.map(({ name }) => name);
  expect(await names()).toEqual(['Access', 'root (ssh)', 'Sudo']);
  expect(await names({ search: '(SSH' })).toEqual(['root (ssh)']);

  const one = { params: { id }, body: { name: 'Root (SSH)', from: '2026-03-14' } };
  await app.call(routes.replaceSavedSearch, one);
  const replaced = await app.call(routes.getSavedSearch, { params: { id } });
  expect(replaced).toMatchObject(one.body);
  expect(replaced).not.toHaveProperty('q');

  await app.call(routes.deleteSavedSearch, { params: { id } });
  expect(await refusal(routes.replaceSavedSearch, one)).toMatchObject({ status: 404 });
  expect(await names()).toEqual(['Access', 'Sudo']);
});

it('keeps names unique in any letter case', async () => {
  await save({ name: 'Änderungen' });
  const { id } = await save({ name: 'Anderungen' });
  const input = { params: { id }, body: { name: ' äNDERUNGEN ' } };
  for (const route of [routes.createSavedSearch, routes.replaceSavedSearch]) {
    expect(await refusal(route, input)).toMatchObject({ status: 409 });
  }
});

it.each([
  [{ q: 'a AND )' }, { offset: 6 }],
  [{ lastSeconds: 60, to: '2026-03-14' }, { message: expect.stringContaining('lastSeconds') }],
  [{ from: '2026-03-15', to: '2026-03-14' }, { message: '`from` is later than `to`' }],
])('refuses %j', async (parts, answer) => {
  const body = { name: 'Broken', ...parts };
  expect(await refusal(routes.createSavedSearch, { body })).toMatchObject({
    status: 400,
    ...answer,
  });
});

it('refuses one more than the limit', async () => {
  const others = Array.from({ length: limits.savedSearches - 1 }, (_, n) => `Search ${n}`);
  await stored.insertMany(others.map((name) => ({ definition: { name } })));
  await save({ name: 'The last' });
  expect(await refusal(routes.createSavedSearch, { body: { name: 'More' } })).toMatchObject({
    status: 409,
    message: 'There may be up to 1000 saved searches',
  });
});

// Installations hold data like this sample. Never edit it: add a version, and a sample of that.
it('reads a saved search of version 1', async () => {
  const definition = {
    name: 'Failed sign-ins',
    description: 'On the bastion',
    q: 'event.outcome:failure',
    source: 'bastion',
    severity: 'medium',
    lastSeconds: 3600,
    columns: ['timestamp', 'user.name'],
    order: 'oldest',
    groupBy: 'source.ip',
  };
  const [author, updatedAt] = ['mira@example.com', '2026-03-14T09:00:00.000Z'];
  await stored.insertOne({ _id: 'a', v: 1, definition, author, updatedAt: new Date(updatedAt) });
  const read = await app.call(routes.getSavedSearch, { params: { id: 'a' } });
  expect(read).toEqual({ id: 'a', ...definition, author, updatedAt });
});
