import { permissions, rolePermissions, routes } from '@guardianx/contracts';
import { eventually, startInstance } from '@guardianx/testing';

let app, operations;

beforeAll(async () => {
  app = await startInstance();
  const { paths } = await app.anonymous.call(routes.getOpenApi);
  operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path: path.replace(/{\w+}/g, 'x'),
    })),
  );
});
afterAll(() => app.dispose());

const isPublic = ({ security }) => security?.length === 0;

/** With no body, and an id that nothing has, most routes that admit a caller then do nothing. */
async function attempt(client, { method, path }, query = '') {
  const response = await client.request({ method, path: path + query });
  return { status: response.status, text: await response.text() };
}

it('declares a permission for every route that is not public', () => {
  expect(operations).toHaveLength(Object.keys(routes).length);
  const undeclared = operations.filter(
    (it) => !isPublic(it) && !permissions.includes(it['x-permission']),
  );
  expect(undeclared.map(({ operationId }) => operationId)).toEqual([]);
});

async function ingestKey() {
  return app.as((await app.call(routes.createApiKey, { body: { name: 'sender' } })).token);
}

it.each([
  ['nobody', () => app.anonymous, [], 401],
  ...['pending', 'viewer', 'analyst'].map((role) => [
    role,
    () => app.userWith(role),
    rolePermissions[role],
    403,
  ]),
  ['an ingest-only key', ingestKey, ['events:write'], 403],
])(
  'lets %s into just the routes that it has the permission for',
  async (_who, make, held, refusal) => {
    const client = await make();
    const [seen, expected] = [{}, {}];
    // That one would download MITRE's catalogue, if it let the caller in.
    const isSkipped = (it) =>
      it.operationId === 'fetchAttackCatalogue' && held.includes(it['x-permission']);
    for (const operation of operations.filter((it) => !isPublic(it) && !isSkipped(it))) {
      const { status } = await attempt(client, operation);
      const isRefused = [401, 403, 429].includes(status) || status >= 500;
      seen[operation.operationId] = isRefused ? status : 'admitted';
      expected[operation.operationId] = held.includes(operation['x-permission'])
        ? 'admitted'
        : refusal;
    }
    expect(seen).toEqual(expected);
  },
);

it('shows a pending user nothing but their own account, and lets a viewer change nothing else', () => {
  const reached = (role) =>
    operations.filter((it) => rolePermissions[role].includes(it['x-permission']));
  const isOwnAccount = ({ path }) => /^\/api\/(auth\/|profile)/.test(path);
  expect(reached('pending').filter((it) => !isOwnAccount(it))).toEqual([]);
  const changing = reached('viewer').filter((it) => it.method !== 'GET' && !isOwnAccount(it));
  expect(changing.map(({ operationId }) => operationId)).toEqual(['checkRules']);
});

describe('a query operator', () => {
  it('is refused in place of any value of a body', async () => {
    const accepted = [];
    for (const [name, route] of Object.entries(routes)) {
      const { requestBody } = operations.find(({ operationId }) => operationId === name);
      const schema = route.body && requestBody.content['application/json'].schema;
      for (const choice of schema ? (schema.oneOf ?? schema.anyOf ?? [schema]) : []) {
        const type = choice.properties?.type;
        for (const field of Object.keys(choice.properties ?? {})) {
          const body = { type: type?.const ?? type?.enum?.[0], [field]: { $ne: null } };
          const { data, error } = route.body.safeParse(body);
          const isRefused = error?.issues.some(({ path }) => path[0] === field);
          if (!isRefused && (error || JSON.stringify(data).includes('$ne')))
            accepted.push(`${name} ${field}`);
        }
      }
    }
    // A log is any object, and is kept as text.
    expect(accepted).toEqual(['ingest log']);

    const body = { email: { $gt: '' }, password: { $gt: '' } };
    expect((await app.anonymous.request(routes.login, { body })).status).toBe(400);
    const bulk = { ids: [{ $ne: null }], status: 'dismissed' };
    expect((await app.request(routes.updateAlerts, { body: bulk })).status).toBe(400);
  });

  it('is refused in place of any value of a query', () => {
    const accepted = Object.entries(routes).flatMap(([name, { query }]) =>
      Object.entries(query?.shape ?? {})
        .filter(([, schema]) => schema.safeParse({ $ne: null }).success)
        .map(([field]) => `${name} ${field}`),
    );
    expect(accepted).toEqual([]);
  });

  it('is only text in a query string', async () => {
    const total = async (query) => {
      const { text } = await attempt(app, routes.listAuditLogs, `?${query}`);
      return JSON.parse(text).total;
    };
    await eventually(async () => expect(await total('event_type=login')).toBeGreaterThan(0));
    expect(await total('event_type[$eq]=none')).toBeGreaterThan(0);
    expect(await total('$where=false')).toBeGreaterThan(0);
    expect(await total(`event_type=${encodeURIComponent('{"$ne":null}')}`)).toBe(0);
    expect(await total('event_type=$event_type')).toBe(0);
    expect((await attempt(app, routes.listAuditLogs, '?user_id=a&user_id=b')).status).toBe(400);
  });
});
