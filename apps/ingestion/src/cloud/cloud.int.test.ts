import { routes } from '@guardianx/contracts';
import {
  awsFinding,
  DefenderForCloud,
  eventually,
  makeCertificate,
  openDatabase,
  SecurityHub,
  startInstance,
  startPythonTool,
  startRelay,
} from '@guardianx/testing';
import { request } from 'node:http';

const dayMs = 24 * 3600 * 1000;
const [hub, defender] = [new SecurityHub(), new DefenderForCloud()];

let app, relay, moto;
beforeAll(async () => {
  relay = await startRelay([hub, defender]);
  [app, moto] = await Promise.all([startInstance({ env: relay.env }), startPythonTool('moto')]);
}, 400_000);
afterAll(async () => {
  await app?.dispose();
  moto?.close();
  relay?.close();
});

const findingsOf = async (query) =>
  (await app.call(routes.listCloudFindings, { query: { status: 'all', ...query } })).findings;
const eventsOf = async (q) =>
  (await app.call(routes.listEvents, { query: { q, from: '2000-01-01' } })).logs;
const named = async (name) =>
  (await app.call(routes.listIntegrations)).integrations.find((it) => it.name === name);
const problemOf = async (body) =>
  (await app.call(routes.testNewCloudAccount, { body })).streams[0].problem;

describe('Security Hub', () => {
  it('collects three months of findings as backfill, with the fields that the SDK drops', async () => {
    hub.publish('old', 80 * dayMs);
    hub.publish('fresh', 60_000);
    hub.publish('broken', 60_000);
    hub.changes.set('fresh', { Severity: { Normalized: 95 }, AddedLater: 'kept' });
    hub.changes.set('broken', { Id: undefined });
    await hub.connect(app);

    await eventually(async () =>
      expect(await eventsOf('sourceType:aws-securityhub')).toMatchObject([
        { severity: 'critical', fields: { AddedLater: 'kept' }, metadata: { backfill: true } },
        { severity: 'high', source: 'AWS Security Hub', metadata: { backfill: true } },
      ]),
    );
    const bucket = { resource: 'arn:aws:s3:::larch-reports', severities: { critical: 1, high: 1 } };
    expect(await app.call(routes.summariseCloudFindings)).toMatchObject({
      severities: { critical: 1, high: 1, low: 0 },
      resources: [bucket],
    });
    expect((await named(hub.name)).streams).toMatchObject([
      { stored: 2, lastSkip: 'A finding needs Id, ProductArn and UpdatedAt' },
    ]);
  });

  it('takes a changed finding for a new version of the same one', async () => {
    hub.changes.set('old', { UpdatedAt: new Date().toISOString(), RecordState: 'ARCHIVED' });
    await eventually(async () => {
      const [later, earlier] = await eventsOf('event.id:*/old');
      expect(later.fields['event.id']).toBe(earlier.fields['event.id']);
      expect(later.metadata).toEqual({ integration: hub.name });
    });
    expect(await findingsOf({ q: '/old' })).toMatchObject([
      { versions: 2, open: false, status: 'ARCHIVED' },
    ]);
    expect(await findingsOf({ status: 'open' })).toMatchObject([{ severity: 'critical' }]);
  });

  it("finds a customer's edit, which moves no time, in its daily reading", async () => {
    hub.publish('edited', 10 * dayMs);
    hub.changes.set('edited', { Workflow: { Status: 'SUPPRESSED' } });
    const { db, close } = await openDatabase(`${app.namespace}-ingestion`);
    const cursor = { v: 1, startedAt: Date.now() - 2 * dayMs, upTo: Date.now() };
    const $set = { 'cursors.findings': JSON.stringify(cursor) };
    await eventually(async () => {
      await db.collection('integration-states').updateOne({ _id: hub.id }, { $set });
      expect(await findingsOf({ q: '/edited' })).toMatchObject([{ status: 'SUPPRESSED' }]);
    }).finally(close);
    await eventually(async () =>
      expect((await eventsOf('event.id:*/edited')).map((it) => it.metadata)).toEqual([
        { integration: hub.name },
      ]),
    );
    // The one with no id has come with every sync.
    expect((await named(hub.name)).streams[0].skipped).toBe(1);
  });

  it('stops at a page token that repeats, and lists a finding of an impossible year', async () => {
    const region = 'us-west-2';
    const odd = awsFinding(
      { mark: 'odd', time: Date.now() },
      { CreatedAt: '+020000-01-01T00:00Z' },
    );
    relay.servers.push({
      takes: ({ url }) => url.host === `securityhub.${region}.amazonaws.com`,
      answer: () => ({ Findings: [odd], NextToken: 'again' }),
    });
    const body = { ...hub.settings, name: 'loop', region };
    const { id } = await app.call(routes.createCloudAccount, { body });
    await eventually(async () =>
      expect((await named('loop')).lastError.message).toContain('a page that it has given'),
    );
    expect(await findingsOf({ integrationId: id })).toMatchObject([{ createdAt: odd.UpdatedAt }]);
    await app.call(routes.deleteCloudAccount, { params: { id } });
    await eventually(async () => expect(await findingsOf({ integrationId: id })).toEqual([]));
  });

  it('names a key that AWS does not know, and calls nobody with a blank one', async () => {
    expect(await problemOf(hub.settings)).toBeNull();
    expect(await problemOf({ ...hub.settings, accessKeyId: 'AKIAOTHER' })).toMatchObject({
      kind: 'authentication',
      message: expect.stringContaining('Check the access key ID'),
    });
    const body = { ...hub.settings, secretAccessKey: ' ' };
    expect(await app.failure(routes.testNewCloudAccount, { body })).toEqual([
      400,
      'Secret access key is required',
    ]);
    expect(relay.strays).toEqual([]);
  });

  it('reads every page of moto', async () => {
    const region = 'us-east-2';
    const authorization = `AWS4-HMAC-SHA256 Credential=a/20260101/${region}/securityhub/aws4_request`;
    for (const first of [0, 100]) {
      const Findings = Array.from({ length: 75 }, (_, n) =>
        awsFinding({ mark: `moto-${first + n}`, time: Date.now() }),
      );
      const headers = { authorization, 'content-type': 'application/json' };
      const body = JSON.stringify({ Findings });
      await fetch(`${moto.url}/findings/import`, { method: 'POST', headers, body });
    }
    relay.servers.push({
      takes: ({ url }) => url.host === `securityhub.${region}.amazonaws.com`,
      answer({ method, url, headers, body }, response) {
        request(moto.url + url.pathname, { method, headers }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
        ).end(body);
      },
    });
    const body = { ...hub.settings, name: 'moto', region };
    const { id } = await app.call(routes.createCloudAccount, { body });
    await eventually(async () =>
      expect(await named('moto')).toMatchObject({ state: 'connected', streams: [{ stored: 150 }] }),
    );

    await app.call(routes.deleteCloudAccount, { params: { id } });
    expect(await named('moto')).toBeUndefined();
    await eventually(async () => expect(await findingsOf({ integrationId: id })).toEqual([]));
    expect(await findingsOf({ kind: 'aws-security-hub' })).toHaveLength(3);
  });
});

describe('Defender for Cloud', () => {
  it("notices a change of status, which is in none of an alert's times", async () => {
    defender.publish('guess', 30 * dayMs);
    await defender.connect(app);
    const kind = 'defender-for-cloud';
    await eventually(async () =>
      expect(await findingsOf({ kind })).toMatchObject([
        { open: true, severity: 'medium', resourceType: 'Microsoft.Compute/virtualMachines' },
      ]),
    );
    defender.changes.set('guess', { status: 'Dismissed', alertUri: 'javascript:alert(1)' });
    await eventually(async () => {
      expect(await findingsOf({ kind })).toMatchObject([{ open: false, versions: 2, url: null }]);
      const events = await eventsOf('event.id:guess');
      expect(events.map(({ metadata }) => metadata.backfill).sort()).toEqual([true, undefined]);
    });
    defender.changes.delete('guess');
    await eventually(async () => expect(await eventsOf('event.id:guess')).toHaveLength(3));
  });

  it('signs in with a certificate, and names a wrong secret and a missing role', async () => {
    const { clientSecret, ...app } = defender.settings;
    const pair = makeCertificate();
    defender.tenant.certificate = pair.certificate;
    expect(await problemOf({ ...app, ...pair })).toBeNull();
    expect(await problemOf({ ...app, clientSecret: `not ${clientSecret}` })).toMatchObject({
      kind: 'authentication',
      message: expect.stringContaining('AADSTS7000215'),
    });
    defender.hasRole = false;
    expect((await problemOf(defender.settings)).message).toContain('Security Reader');
    defender.hasRole = true;
  });
});

describe('an integration', () => {
  let params;
  beforeAll(async () => (params = { id: (await named(defender.name)).id }));
  const change = (body) => app.call(routes.updateCloudAccount, { params, body });
  const becomes = (expected) =>
    eventually(async () => expect(await named(defender.name)).toMatchObject(expected));

  it('shows a failure, raises an alert if it lasts, and keeps it as its last error', async () => {
    await change({ clientSecret: 'wrong' });
    await becomes({ state: 'failing', streams: [{ problem: { kind: 'authentication' } }] });
    const { db, close } = await openDatabase(`${app.namespace}-ingestion`);
    const $set = { 'streams.alerts.failingSince': new Date(Date.now() - 3600_000) };
    await eventually(async () => {
      await db.collection('integration-states').updateOne({ _id: params.id }, { $set });
      const { alerts } = await app.call(routes.listAlerts, {
        query: { ruleId: 'failing-integration' },
      });
      expect(alerts).toMatchObject([{ count: 1, group: { 'integration.name': defender.name } }]);
    }).finally(close);
    await change({ clientSecret: defender.secret });
    await becomes({ state: 'connected', lastError: { kind: 'authentication' } });
  });

  it('keeps its secret through an edit, and syncs when it is asked to', async () => {
    const changedAt = new Date().toISOString();
    await change({ pollingInterval: 86_400 });
    await eventually(async () =>
      expect((await named(defender.name)).lastSync > changedAt).toBe(true),
    );
    await becomes({ state: 'connected', secretsSet: ['clientSecret'] });
    defender.publish('asked');
    await app.call(routes.syncCloudAccount, { params });
    await eventually(async () => expect(await findingsOf({ q: 'asked' })).toHaveLength(1));
  });

  it('can be paused', async () => {
    expect((await change({ active: false })).state).toBe('paused');
    expect((await app.failure(routes.syncCloudAccount, { params }))[0]).toBe(409);
  });

  it('does not count the time before a pause as time spent failing', async () => {
    const { db, close } = await openDatabase(`${app.namespace}-ingestion`);
    const states = db.collection('integration-states');
    const resumedAt = Date.now();
    const $set = { 'streams.alerts.failingSince': new Date(resumedAt - 30 * dayMs) };
    await states.updateOne({ _id: params.id }, { $set });
    await change({ active: true, clientSecret: 'wrong' });
    await becomes({ state: 'failing' });
    const { streams } = await states.findOne({ _id: params.id }).finally(close);
    expect(streams.alerts.failingSince.getTime()).toBeGreaterThanOrEqual(resumedAt);
  });

  it.each([
    [{ cloud: 'china' }, 400, 'cloud cannot be changed'],
    [{ clientSecret: null }, 400, 'Give either a client secret'],
    [{ pollingInterval: 1 }, 400, 'at least 5 seconds'],
    [{ colour: 'red' }, 400, 'colour'],
    [{ name: hub.name }, 409, 'already an integration named'],
  ])('refuses the change %j', async (body, status, message) => {
    expect(await app.failure(routes.updateCloudAccount, { params, body })).toEqual([
      status,
      expect.stringContaining(message),
    ]);
  });
});
