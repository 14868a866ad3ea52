import { routes } from '@guardianx/contracts';
import { freePort } from '@guardianx/local-servers';
import {
  CommandRun,
  eventually,
  startInstance,
  startRelay,
  startTestServers,
} from '@guardianx/testing';
import { MongoClient } from 'mongodb';
import { randomBytes } from 'node:crypto';
import { FaultyLine } from './faulty-line';
import { vendors } from './vendors';

const minuteMs = 60_000;
const elsewhere = 'https://elsewhere.example.net';

// `VENDORS=otx,misp` runs some of them.
const chosen = new RegExp((process.env.VENDORS ?? '').replaceAll(',', '|'), 'i');
const lines = vendors.filter(({ name }) => chosen.test(name)).map((it) => new FaultyLine(it));

let servers, app, relay, replica, replicaRelay;
/** One key for each line, since together they ask more often than one caller may. */
const readers = new Map();

beforeAll(async () => {
  servers = await startTestServers();
  [relay, replicaRelay] = [await startRelay([...lines]), await startRelay([...lines])];
  const env = {
    ...servers.env,
    GUARDIANX_SECRET: 'a secret that both replicas of this test share',
    GUARDIANX_OUTBOUND_TIMEOUT_SECONDS: '5',
  };
  app = await startInstance({ env: { ...env, ...relay.env } });
  for (const { vendor } of lines) {
    const body = { name: vendor.name, scopes: ['events:read', 'sources:read', 'intel:read'] };
    readers.set(vendor, app.as((await app.call(routes.createApiKey, { body })).token));
  }

  // A second replica of everything that collects, which calls out through a relay of its own.
  for (const name of ['INGESTION', 'SYSLOG', 'O365_CONNECTOR', 'THREAT_FEED'])
    env[`GUARDIANX_${name}_PORT`] = String(await freePort());
  replica = new CommandRun(['serve', 'ingestion:intake', 'o365-connector', 'threat-feed'], {
    ...env,
    ...replicaRelay.env,
    GUARDIANX_NAMESPACE: app.namespace,
  });
  await replica.printed('Listening on');
}, 300_000);
afterAll(async () => {
  replica?.child.kill('SIGKILL');
  await app?.dispose();
  await servers?.dispose();
  for (const it of [relay, replicaRelay]) it?.close();
});

const strays = () => [...relay.strays, ...replicaRelay.strays];

/** Gives a step that waits until every line has come to it, and is then done once for them all. */
function together(act) {
  let [arrived, release] = [0, undefined];
  const done = new Promise((resolve) => (release = resolve));
  return (all) => {
    if (++arrived === all.length) release(act());
    return done;
  };
}

function publish(vendor, count, ageMs = 0) {
  for (let n = 0; n < count; n++) vendor.publish(`m${randomBytes(6).toString('hex')}`, ageMs);
}

const patiently = (check) => eventually(check, 100_000);

const holdsEachOnce = (vendor) =>
  patiently(async () => {
    const marks = vendor.records.map(({ mark }) => mark);
    expect((await vendor.stored(readers.get(vendor))).sort()).toEqual(marks.sort());
    expect(await vendor.problem(readers.get(vendor))).toBeUndefined();
  });

const shows = (vendor, problem) =>
  patiently(async () => expect(await vendor.problem(readers.get(vendor))).toMatch(problem));

/** Runs a story for all the lines at once, since each mostly waits, and reports on each by itself. */
function everyCollector(title, story, applies = () => true) {
  const some = lines.filter(({ vendor }) => applies(vendor));
  if (some.length === 0) return;
  describe(title, () => {
    const outcomes = new Map();
    beforeAll(async () => {
      const settled = await Promise.allSettled(some.map((line) => story(line, line.vendor, some)));
      some.forEach((line, at) => outcomes.set(line, settled[at]));
      for (const line of some) line.fault = line.vendor.foreignOrigin = undefined;
    }, 300_000);
    it.each(some.map((line) => [line.vendor.name, line]))('%s', (_name, line) => {
      const { status, reason } = outcomes.get(line);
      if (status === 'rejected') throw reason;
    });
  });
}

everyCollector('follows every page, past an empty one and repeats', async (_line, vendor) => {
  publish(vendor, 7, minuteMs);
  await vendor.connect(app);
  await holdsEachOnce(vendor);
});

everyCollector('runs on one replica of two', async (line, vendor) => {
  publish(vendor, 1);
  await holdsEachOnce(vendor);
  const callers = [relay, replicaRelay].filter(({ calls }) =>
    calls.some((call) => line.calls.includes(call)),
  );
  expect(callers).toHaveLength(1);
});

everyCollector('finds a record that appears 20 minutes late', async (_line, vendor) => {
  publish(vendor, 1, 20 * minuteMs);
  await holdsEachOnce(vendor);
});

everyCollector('waits for as long as it is asked to', async (line, vendor) => {
  const refused = await line.once((_call, response) => vendor.throttle(response, 12));
  publish(vendor, 1);
  await holdsEachOnce(vendor);
  const next = line.calls[line.calls.indexOf(refused) + 1];
  expect(next.at - refused.at).toBeGreaterThanOrEqual(12_000);
});

everyCollector(
  'names each failure, outlasts them all, and misses nothing',
  async (line, vendor) => {
    const page = { 'content-type': 'text/html' };
    const faults = [
      [/504/, (_call, response) => response.writeHead(504, page).end('<h1>Gateway Timeout</h1>')],
      [/html|web page/i, (_call, response) => response.writeHead(200, page).end('<html>Hi</html>')],
      [/in time/, () => undefined],
    ];
    for (const [problem, fault] of faults) {
      line.fault = fault;
      publish(vendor, 1);
      await shows(vendor, problem);
    }
    line.fault = undefined;
    await holdsEachOnce(vendor);
  },
);

everyCollector(
  'renews a token that has expired',
  async (_line, vendor) => {
    vendor.expireTokens();
    publish(vendor, 1);
    await holdsEachOnce(vendor);
  },
  (vendor) => vendor.expireTokens,
);

everyCollector(
  'follows no link to another origin',
  async (_line, vendor) => {
    vendor.foreignOrigin = elsewhere;
    publish(vendor, 5);
    await shows(vendor, /another server/);
    expect(strays()).toEqual([]);
    vendor.foreignOrigin = undefined;
    await holdsEachOnce(vendor);
  },
  (vendor) => vendor.givesLinks,
);

everyCollector('takes no credential along on a redirect', async (line, vendor) => {
  const location = `${elsewhere}/${encodeURIComponent(vendor.name)}`;
  await line.once((_call, response) => response.writeHead(307, { location }).end());
  publish(vendor, 1);
  await holdsEachOnce(vendor);
  for (const { headers, body } of strays().filter(({ url }) => url.href === location)) {
    expect(headers).not.toHaveProperty('authorization');
    expect(JSON.stringify([headers, body])).not.toContain(vendor.secret);
  }
});

const stopKafka = together(() => servers.server('kafka').stop());
const startKafka = together(() => servers.server('kafka').start());

everyCollector('passes over nothing that it could not store', async (line, vendor, all) => {
  await stopKafka(all);
  publish(vendor, 3);
  const before = line.calls.length;
  try {
    // Either it says that it has failed to store them, or it has needed no Kafka and gone on.
    await patiently(async () => {
      const problem = await vendor.problem(readers.get(vendor));
      expect(problem !== undefined || line.calls.length > before + 10).toBe(true);
    });
  } finally {
    await startKafka(all);
  }
  await holdsEachOnce(vendor);
});

const killBoth = together(() => {
  replica.child.kill('SIGKILL');
  app.kill('api');
});

everyCollector(
  'loses and doubles nothing when it is killed in mid-page',
  async (line, vendor, all) => {
    publish(vendor, 7);
    const before = line.calls.length;
    // After two pages it gets only half answers, until every line has come that far.
    await new Promise((isCut) => {
      line.fault = (_call, response) => {
        if (line.calls.length <= before + 2) return false;
        isCut(response.writeHead(200, { 'content-type': 'application/json' }).write('{"value": ['));
      };
    });
    await killBoth(all);
    line.fault = undefined;
    await holdsEachOnce(vendor);
    // What comes after the restart is stored after whatever was sent again.
    publish(vendor, 1);
    await holdsEachOnce(vendor);
  },
);

everyCollector(
  'keeps its secret out of the database, the API and the log',
  async (_line, vendor) => {
    const texts = [app.run.stdout, app.run.stderr, replica.stdout, replica.stderr];
    for (const route of [routes.listIntegrations, routes.listSources, routes.listAuditLogs])
      texts.push(JSON.stringify(await app.call(route)));
    const client = await MongoClient.connect(servers.env.MONGODB_URI);
    for (const service of ['ingestion', 'o365-connector', 'threat-feed']) {
      for (const collection of await client.db(`${app.namespace}-${service}`).collections())
        texts.push(JSON.stringify(await collection.find().toArray()));
    }
    await client.close();
    expect(texts.join()).toContain(vendor.name);
    expect(texts.filter((text) => text.includes(vendor.secret))).toEqual([]);
  },
);

it('has called nobody else', () => {
  expect(strays().filter(({ url }) => url.origin !== elsewhere)).toEqual([]);
});
