import { routes } from '@guardianx/contracts';
import { freePort } from '@guardianx/local-servers';
import {
  Client,
  CommandRun,
  eventually,
  openDatabase,
  startInstance,
  startRelay,
  uploadList,
} from '@guardianx/testing';

let relay, app, replica, intake;

beforeAll(async () => {
  relay = await startRelay();
  const env = {
    ...relay.env,
    GUARDIANX_SECRET: 'a secret that both replicas of this test share',
    GUARDIANX_PARTITIONS: '4',
  };
  app = await startInstance({ env });
  const { token } = await app.call(routes.createApiKey, { body: { name: 'sender' } });
  const port = await freePort();
  intake = new Client(`http://127.0.0.1:${port}`, () => Promise.resolve(token));
  replica = new CommandRun(['serve', 'ingestion:intake,normalise'], {
    ...env,
    GUARDIANX_NAMESPACE: app.namespace,
    GUARDIANX_INGESTION_PORT: String(port),
    GUARDIANX_SYSLOG_PORT: String(await freePort()),
  });
  await replica.printed('Listening on');
}, 300_000);
afterAll(async () => {
  replica?.child.kill('SIGKILL');
  await app?.dispose();
  relay?.close();
});

const value = '203.0.113.50';
let sent = 0;
/** From many sources, so that every partition gets some. */
async function send() {
  await intake.call(routes.ingest, {
    body: { source: `edge-${sent % 16}`, logs: [{ src: value }] },
  });
  sent++;
}
const sighting = async () =>
  (await app.call(routes.listSightings, { query: { value: [value] } })).sightings[0];

const allAreCounted = () =>
  eventually(async () => {
    expect((await sighting()).count).toBe(sent);
    const { alerts } = await app.call(routes.listAlerts, { query: { search: value } });
    expect(alerts.map(({ count }) => count)).toEqual([sent]);
  }, 90_000);

it('counts each event once, as an indicator reaches two replicas in mid-stream', async () => {
  await eventually(send);
  let isSending = true;
  const sending = (async () => {
    while (isSending) await send();
  })();
  await eventually(() => expect(sent).toBeGreaterThan(50));
  await uploadList(app, { name: 'Scanners' }, value);
  await eventually(
    async () => expect((await sighting()).hunted).toBeGreaterThan(0),
    60_000,
  ).finally(() => (isSending = false));
  await sending;
  await allAreCounted();
}, 180_000);

it('goes on matching while threat-feed is down, also after a crash', async () => {
  const { hunted } = await sighting();
  const { api } = app.pids();
  process.kill(api, 'SIGSTOP');
  try {
    app.kill('storage');
    const { db, close } = await openDatabase(`${app.namespace}-ingestion`);
    for (let count = 0; count < 32; count++) await send();
    await eventually(async () => {
      const records = await db.collection('sightings').find({ value }).toArray();
      expect(records.reduce((sum, { count }) => sum + count, 0)).toBe(sent);
    }, 90_000).finally(close);
  } finally {
    process.kill(api, 'SIGCONT');
  }
  await allAreCounted();
  expect((await sighting()).hunted).toBe(hunted);
}, 200_000);
