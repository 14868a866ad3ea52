import { routes } from '@guardianx/contracts';
import { eventually, openDatabase, startInstance } from '@guardianx/testing';

let app;
let analyst;

const ago = (minutes, seconds = 0) =>
  new Date(Date.now() - minutes * 60_000 + seconds * 1000).toISOString();
const send = (logs) => app.call(routes.ingest, { body: { source: 'test', logs } });
const list = (query) => app.call(routes.listIncidents, { query });
const at = ({ id }) => ({ params: { id } });
const edit = (incident, body) => analyst.call(routes.updateIncident, { ...at(incident), body });
/** Without GuardianY's entries, which come whenever it has finished. */
const timelineOf = async (incident) =>
  (await app.call(routes.listIncidentTimeline, at(incident))).entries
    .filter(({ kind }) => kind !== 'investigation')
    .map(({ text }) => text);

/** Waits for the incidents of an entity to hold these numbers of findings, newest first. */
const incidentsOf = (entity, counts) =>
  eventually(async () => {
    const { incidents } = await list({ entity, pageSize: 200 });
    expect(incidents.map(({ findingCount }) => findingCount)).toEqual(counts);
    return incidents;
  }, 30_000);

const sshd = (time, host, outcome, user, address) =>
  `<38>1 ${time} ${host} sshd 811 - - ${outcome} password for ${user} from ${address} port 40022 ssh2`;
const guesses = (count, ...who) =>
  Array.from({ length: count }, (_, n) => sshd(ago(5, n), who[0], 'Failed', who[1], who[2]));

/** A log that raises one alert of the rule `act`, about its user. */
const act = (name, user, fields = {}) => ({
  timestamp: ago(1),
  message: `${name} by ${user}`,
  'event.action': name,
  'user.name': user,
  ...fields,
});

async function breakIn(host, user, address) {
  await send([...guesses(12, host, user, address), sshd(ago(4), host, 'Accepted', user, address)]);
  return (await incidentsOf(`address:${address}`, [3]))[0];
}

beforeAll(async () => {
  app = await startInstance({ env: { GUARDIANX_PARTITIONS: '3' } });
  analyst = await app.userWith('analyst');
  for (const name of ['probe', 'steal']) {
    await app.call(routes.createRule, {
      body: {
        name,
        description: name,
        severity: 'medium',
        timeWindowSeconds: 60,
        requiredPatterns: [{ fieldName: 'event.action', operation: 'equals', value: name }],
        detectionLogic: { operator: 'FREQUENCY', threshold: 1 },
        groupBy: ['user.name'],
      },
    });
  }
}, 180_000);
afterAll(() => app.dispose());

describe('gathering', () => {
  it('makes one incident of twelve failed SSH passwords and a success', async () => {
    const incident = await breakIn('gate-1', 'mira', '203.0.113.7');

    expect((await app.call(routes.listAlerts)).total).toBe(3);
    expect((await list({})).total).toBe(1);
    expect(incident).toMatchObject({
      number: expect.any(Number),
      title: 'SSH Guessing Followed by Success: 203.0.113.7',
      severity: 'critical',
      tags: expect.arrayContaining(['ssh', 'authentication']),
      backfill: false,
    });
    expect(incident.entities.map(({ value, role, isSource }) => [value, role, isSource])).toEqual([
      ['203.0.113.7', 'actor', true],
      ['mira', 'actor', false],
      ['gate-1', 'target', false],
    ]);
    const graph = await app.call(routes.getIncidentGraph, at(incident));
    expect([graph.nodes.length, graph.edges.length > 0, graph.isPartial]).toEqual([3, true, false]);
    expect((await list({ finding: graph.id, search: `inc-${incident.number}` })).total).toBe(1);
  });

  it('keeps apart scanners that guess at the same server and account', async () => {
    await send([1, 2, 3].flatMap((n) => guesses(6, 'gate-2', 'oracle', `198.51.100.${n}`)));
    await incidentsOf('host:gate-2', [1, 1, 1]);
  });

  it('does not chain through a proxy, which it knows by its ordinary traffic', async () => {
    const via = { 'source.ip': '192.0.2.80', 'event.outcome': 'success' };
    await send(
      Array.from({ length: 15 }, (_, n) =>
        act('browse', `staff${n}`, { ...via, timestamp: ago(90) }),
      ),
    );
    await eventually(async () =>
      expect(
        (await app.call(routes.listEvents, { query: { q: 'event.action:browse' } })).total,
      ).toBe(15),
    );
    await send([
      act('probe', 'staff1', via),
      act('probe', 'staff2', via),
      act('steal', 'staff3', via),
    ]);

    const [first] = await incidentsOf('address:192.0.2.80', [1, 1, 1]);
    expect(first.entities.find(({ kind }) => kind === 'address').isCommon).toBe(true);
    expect((await app.call(routes.getSharedEntities)).learnt).toEqual([
      { entity: 'address:192.0.2.80', reason: 'Seen with over 10 users in ordinary events' },
    ]);
  });

  it("goes by an administrator's list, and refuses a stale or broken one", async () => {
    const put = (entity, revision) =>
      app.request(routes.setSharedEntities, {
        body: { entities: [{ entity, isShared: true }], revision },
      });
    expect((await put('address:10.9.0.0/99', 0)).status).toBe(400);
    expect((await put('address:10.9.0.0/24', 0)).status).toBe(200);
    expect((await put('host:other', 0)).status).toBe(409);

    await send(['vpn1', 'vpn2'].map((user) => act('probe', user, { 'source.ip': '10.9.0.4' })));
    await incidentsOf('address:10.9.0.4', [1, 1]);
  });

  it('joins two incidents by a finding of both, into the one that has an owner', async () => {
    await send([act('probe', 'ana'), act('probe', 'ben', { 'source.ip': '203.0.113.20' })]);
    const [ana] = await incidentsOf('user:ana', [1]);
    const [ben] = await incidentsOf('user:ben', [1]);
    await edit(ben, { owner: 'someone@example.com' });
    await analyst.call(routes.addIncidentNote, { ...at(ana), body: { text: 'Asked Ana' } });
    await send([act('steal', 'ana', { 'source.ip': '203.0.113.20' })]);

    expect((await incidentsOf('user:ana', [3]))[0].id).toBe(ben.id);
    expect((await app.call(routes.getIncident, at(ana))).mergedInto).toBe(ben.id);
    expect(await timelineOf(ben)).toContain('Asked Ana');
  });

  it('opens a new incident once the earlier one is closed', async () => {
    await send([act('probe', 'cleo')]);
    await edit((await incidentsOf('user:cleo', [1]))[0], { status: 'resolved' });
    await send([act('steal', 'cleo')]);
    await incidentsOf('user:cleo', [1, 1]);
  });

  it('makes one incident of a storm, through a crash, and closes all its alerts through another', async () => {
    const from = { 'source.ip': '203.0.113.66', 'event.outcome': 'failure' };
    await send(Array.from({ length: 1200 }, (_, n) => act('probe', `victim${n}`, from)));
    await eventually(async () =>
      expect((await list({ entity: 'address:203.0.113.66' })).total).toBe(1),
    );
    app.kill('api');
    const [incident] = await eventually(() => incidentsOf('address:203.0.113.66', [1200]), 90_000);

    expect(incident.title).toBe('probe: 203.0.113.66');
    expect((await timelineOf(incident)).length).toBe(27);
    // The graph needs services that may still be starting.
    expect(await eventually(() => app.call(routes.getIncidentGraph, at(incident)))).toMatchObject({
      isPartial: true,
      nodes: { length: 3 },
    });
    const risk = () => app.call(routes.getRisk, { query: { entity: 'address:203.0.113.66' } });
    expect(await risk()).toMatchObject({
      score: 20,
      contributions: [{ findings: 1200, points: 10 }],
    });

    await edit(incident, { status: 'dismissed', verdict: 'false-positive', closeFindings: true });
    app.kill('api');
    await eventually(async () => {
      const query = { status: 'dismissed', verdict: 'false-positive', pageSize: 1 };
      expect((await app.call(routes.listAlerts, { query })).total).toBe(1200);
      expect((await app.call(routes.getIncident, at(incident))).isClosingFindings).toBe(false);
      expect((await risk()).score).toBe(0);
    }, 90_000);
  }, 240_000);
});

describe('casework', () => {
  it('keeps a severity and a title that were set by hand, and times the response', async () => {
    await send([act('probe', 'dara')]);
    const [incident] = await incidentsOf('user:dara', [1]);
    await edit(incident, { severity: 'low', title: 'Dara again', status: 'investigating' });
    await send([act('steal', 'dara')]);
    expect((await incidentsOf('user:dara', [2]))[0]).toMatchObject({
      severity: 'low',
      title: 'Dara again',
    });

    const early = await analyst.request(routes.updateIncident, {
      ...at(incident),
      body: { closeFindings: true },
    });
    expect(early.status).toBe(400);
    const { createdAt, acknowledgedAt, closedAt } = await edit(incident, { status: 'resolved' });
    const seconds = (time) => Math.round((Date.parse(time) - Date.parse(createdAt)) / 1000);
    const query = { severity: 'low', days: 2, timezone: 'asia/tokyo' };
    expect((await app.call(routes.getIncidentMetrics, { query })).overall).toMatchObject({
      opened: 1,
      acknowledge: { medianSeconds: seconds(acknowledgedAt) },
      resolve: { p90Seconds: seconds(closedAt) },
    });
  });

  it('pins copies of events, which a merge takes along', async () => {
    const incident = await breakIn('gate-3', 'eli', '203.0.113.8');
    const other = await breakIn('gate-4', 'finn', '203.0.113.9');
    const [event] = (await app.call(routes.listEvents, { query: { q: 'user.name:eli' } })).logs;
    const pin = (eventId) =>
      analyst.request(routes.pinEvent, {
        ...at(incident),
        body: { eventId, timestamp: event.timestamp },
      });
    const statuses = [await pin(event.id), await pin(event.id), await pin('made-up')].map(
      (it) => it.status,
    );
    expect(statuses).toEqual([201, 201, 404]);

    const merge = () =>
      analyst.request(routes.mergeIncident, { ...at(incident), body: { into: other.id } });
    expect([(await merge()).status, (await merge()).status]).toEqual([200, 409]);
    await incidentsOf('user:eli', [6]);
    expect((await app.call(routes.listPinnedEvents, at(other))).evidence).toMatchObject([
      { event, pinnedBy: analyst.credentials.email },
    ]);
  });

  it('withholds a pinned access event from a viewer', async () => {
    const [incident] = await incidentsOf('user:mira', [3]);
    await send([act('badge', 'gus', { category: 'Physical Access' })]);
    const { id: eventId, timestamp } = await eventually(async () => {
      const { logs } = await app.call(routes.listEvents, { query: { q: 'user.name:gus' } });
      expect(logs).toHaveLength(1);
      return logs[0];
    });
    await analyst.call(routes.pinEvent, {
      ...at(incident),
      body: { eventId, timestamp, comment: 'gus at the door' },
    });

    const viewer = await app.userWith('viewer');
    const seenBy = async (client) =>
      JSON.stringify(await client.call(routes.listPinnedEvents, at(incident)));
    expect(await seenBy(analyst)).toContain('badge by gus');
    expect(await seenBy(viewer)).not.toContain('gus');
  });

  it('ranks entities by risk, and lets an old finding count for less', async () => {
    await send([act('probe', 'hana', { timestamp: ago(3 * 24 * 60) })]);
    await eventually(async () => {
      const { risks } = await app.call(routes.listRisks, {
        query: { kind: 'user', pageSize: 1000 },
      });
      const scores = risks.map(({ score }) => score);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      expect(risks.find(({ value }) => value === 'mira').score).toBe(75);
      expect(risks.at(-1)).toMatchObject({
        value: 'hana',
        score: 5,
        contributions: [{ left: 0.5 }],
      });
    }, 30_000);
  });

  it('lists the most severe first, by hand too, or those with the latest event', async () => {
    const names = ['sorted-a', 'sorted-b', 'sorted-c'];
    for (const [index, minutes] of [2, 1, 3].entries()) {
      await send([act('probe', names[index], { timestamp: ago(minutes) })]);
      const [incident] = await incidentsOf(`user:${names[index]}`, [1]);
      if (index === 0) await edit(incident, { severity: 'critical' });
    }
    const order = async (sort) =>
      (await list({ search: 'sorted-', sort })).incidents.map(({ title }) => title.at(-1)).join('');
    expect(await Promise.all([undefined, 'severity', 'activity'].map(order))).toEqual([
      'cba',
      'acb',
      'bac',
    ]);
  });

  it('counts nothing twice when it hears findings again, and deletes only what was closed long ago', async () => {
    const [closed] = await incidentsOf('user:dara', [2]);
    const [open] = await incidentsOf('user:mira', [3]);
    const { findings } = await app.call(routes.listIncidentFindings, at(open));
    const ids = findings.map(({ sourceId }) => sourceId);
    await app.call(routes.updateAlerts, { body: { ids, status: 'investigating' } });
    await eventually(async () => {
      const now = await app.call(routes.listIncidentFindings, at(open));
      expect(now.findings).toEqual(findings.map((it) => ({ ...it, status: 'investigating' })));
    });
    expect((await app.call(routes.getIncident, at(open))).revision).toBe(open.revision);

    const { db, close } = await openDatabase(`${app.namespace}-response`);
    try {
      const longAgo = ago(731 * 24 * 60);
      await db
        .collection('incidents')
        .updateOne({ _id: closed.id }, { $set: { closedAt: longAgo } });
      await db
        .collection('incidents')
        .updateOne({ _id: open.id }, { $set: { createdAt: longAgo } });
      app.kill('api');
      await eventually(async () =>
        expect((await app.request(routes.getIncident, at(closed))).status).toBe(404),
      );
      for (const name of ['findings', 'ties'])
        expect(await db.collection(name).countDocuments({ incidentId: closed.id })).toBe(0);
      expect((await app.call(routes.listPinnedEvents, at(open))).evidence).toHaveLength(1);
    } finally {
      await close();
    }
  }, 120_000);
});
