import { ruleSchema } from '@guardianx/contracts';
import { openDatabase } from '@guardianx/testing';
import { createConnection } from 'mongoose';
import { brotliCompressSync } from 'node:zlib';
import { AlertCollection, toAlert } from './alerts/alert-collection';
import { AlertCounts } from './alerts/alert-counts';
import { AlertUpgrade } from './alerts/alert-upgrade';
import { CatalogueStore } from './attack/catalogue-store';
import { identityOf } from './evaluate/group-table';
import { HorizonStore } from './evaluate/horizon-store';
import { StateJournal } from './evaluate/state-journal';
import { RuleActivity } from './rules/rule-activity';
import { RuleCatalog } from './rules/rule-catalog';
import { draftOf } from './rules/rule-content';
import { RuleQueries } from './rules/rule-queries';
import { RuleStore } from './rules/rule-store';
import { RuleUsage } from './rules/rule-usage';
import { ruleRecordSchema } from './rules/rule.schema';
import { TuningStore } from './tuning/tuning-store';
import { VersionShelf } from './versions/version-shelf';

// Installations hold data like this sample. Never edit it: add a version, and a sample of that.

it('loads rule state of version 1', async () => {
  const identity = ['rule', 3, null, ['192.0.2.1']];
  const hits = [
    [1000, 50, 2, 1, 'bastion', 1, null],
    [500, 0, 1, 2, 'bastion', 0, 'box.0/4'],
  ];
  const alert = {
    id: 'alert',
    first: 1000,
    last: 1000,
    triggered: 1000,
    receivedAt: 8950,
    count: 2,
    sources: ['bastion'],
    evidence: [],
    evidenceCount: 1,
    evidenceSteps: 1,
    stage: 'saved',
  };
  const groups = brotliCompressSync(JSON.stringify([[identity, 9000, hits, [alert]]]));

  const { db, close } = await openDatabase();
  await db.collection('rule-state').insertOne({ v: 1, partition: 0, segment: 12, groups });
  const table = await new StateJournal(db).load(0).finally(close);
  expect(table.get(identityOf(identity)).state).toEqual({
    hits: [
      { time: 1000, receivedAt: 8950, count: 2, steps: 1, source: 'bastion', counted: true },
      { time: 1500, receivedAt: 9000, count: 1, steps: 2, source: 'bastion', evidence: 'box.0/4' },
    ],
    alerts: [alert],
  });
});

describe('packed documents', () => {
  const packed = (value) => brotliCompressSync(JSON.stringify(value));
  let db, close;
  beforeAll(async () => ({ db, close } = await openDatabase()));
  afterAll(() => close());

  it('of rule state, version 2, keep their values and waits', async () => {
    const identity = ['rule', 3, null, ['mira']];
    const hits = [[1000, 50, 1, 1, 'bastion', 0, null, ['db-7', 512, null]]];
    const waits = [{ receivedUpTo: 9500, clock: ['backup', 61_000] }];
    const groups = packed([[identity, 9000, hits, [], waits]]);
    await db.collection('rule-state').insertOne({ v: 2, partition: 0, segment: 1, groups });
    const table = await new StateJournal(db).load(0);
    const hit = { time: 1000, receivedAt: 8950, count: 1, steps: 1, source: 'bastion' };
    expect(table.get(identityOf(identity)).state).toEqual({
      hits: [{ ...hit, values: ['db-7', 512, null] }],
      alerts: [],
      waits,
    });
  });

  it('of rule state, version 3, keep their backfill marks and unpaired reports', async () => {
    const identity = ['rule', 3, null, ['mira']];
    const hits = [[1000, 50, 1, 1, 'Microsoft 365', 3, null]];
    const unpaired = [[4_077_112, 'graph']];
    const groups = packed([[identity, 9000, hits, [], null, unpaired]]);
    await db.collection('rule-state').insertOne({ v: 3, partition: 3, segment: 1, groups });
    const journal = new StateJournal(db);
    const group = (await journal.load(3)).get(identityOf(identity));
    const hit = { time: 1000, receivedAt: 8950, count: 1, steps: 1, source: 'Microsoft 365' };
    expect(group.state).toEqual({
      hits: [{ ...hit, counted: true, backfill: true }],
      alerts: [],
      unpaired,
    });
    await journal.write(undefined, 4, {
      segment: 1,
      groups: [group],
      edits: new Map(),
      deleteBefore: 0,
    });
    expect((await journal.load(4)).get(identityOf(identity)).state).toEqual(group.state);
  });

  it('of rule state, version 4, change the hits that an earlier segment holds', async () => {
    const identity = ['rule', 3, null, ['mira']];
    const hit = (sincePrevious) => [sincePrevious, 0, 1, 1, 'servers', 0, null];
    const versions = [
      [hit(1000), hit(1000), hit(1000)],
      [[1, 2], hit(4000)],
    ];
    for (const [segment, hits] of versions.entries()) {
      const groups = packed([[identity, 9000, hits, [], null, null]]);
      await db.collection('rule-state').insertOne({ v: 4, partition: 5, segment, groups });
    }
    const { state } = (await new StateJournal(db).load(5)).get(identityOf(identity));
    expect(state.hits.map(({ time }) => time)).toEqual([2000, 3000, 4000]);
  });

  it("of a horizon, version 1, keep their sources' clocks", async () => {
    const clocks = packed([['backup', { settled: 700, next: [800, 9100], latest: [900, 9200] }]]);
    await db.collection('rule-horizons').insertOne({ _id: 0, v: 1, receivedUpTo: 9000, clocks });
    const horizon = await new HorizonStore(db).load(0);
    expect([horizon.receivedUpTo, horizon.clockOf('backup')]).toEqual([9000, 700]);
    expect(horizon.after([{ matchedUpTo: 9100 }]).clockOf('backup')).toBe(800);
  });

  it("of rules' usage, version 1, give their cost", async () => {
    const rules = packed([['rule', { events: 10, nanoseconds: 2500, fedAt: 1000 }]]);
    await db.collection('rule-usage').insertOne({ _id: 'a', v: 1, reportedAt: new Date(), rules });
    expect((await new RuleUsage(db).all()).get('rule')).toEqual({
      nanosecondsPerEvent: 250,
      lastDataAt: '1970-01-01T00:00:01.000Z',
    });
  });

  it('of the ATT&CK catalogue, version 1, still know replaced techniques', async () => {
    const catalogue = {
      version: '19.0',
      tactics: [{ id: 'TA0002', name: 'Execution', shortName: 'execution' }],
      techniques: [{ id: 'T1059.001', name: 'PowerShell', tactics: ['TA0002'] }],
      replaced: [['T1086', 'T1059.001']],
    };
    const document = { _id: 'enterprise', v: 1, loadedAt: new Date(0), catalogue };
    await db.collection('attack-catalogue').insertOne(document);
    const store = new CatalogueStore(db);
    expect((await store.current()).catalogue).toEqual(catalogue);
    expect('T1086').toMatch(await store.patternFor('T1059'));
  });
});

it('finds alerts of version 1 by entity and area, and leaves the rest of them as they were', async () => {
  const timestamp = '2026-03-14T09:00:00.000Z';
  const logs = (fields) => JSON.stringify([{ timestamp, details: {}, fields }]);
  const alert = {
    v: 1,
    timestamp,
    group: [
      ['details.user', 'Mira'],
      ['host.name', null],
    ],
    status: 'resolved',
    notes: [],
    evidence: [
      logs({ 'source.ip': ['192.0.2.1', '2001:DB8::1'], 'event.category': 'web' }),
      brotliCompressSync(logs({ 'host.name': 'DB-7' })),
    ],
  };
  const { db, close } = await openDatabase();
  try {
    const alerts = new AlertCollection(db);
    const { documents } = alerts;
    await documents.insertMany(Array.from({ length: 450 }, (_, n) => ({ _id: `${n}`, ...alert })));
    // This one grew before its turn came.
    await documents.updateOne({ _id: '7' }, { $set: { entities: ['user:root'] } });
    const before = toAlert(await documents.findOne({ _id: '7' }));
    await alerts.onModuleInit();
    await Promise.all([new AlertUpgrade(alerts).finish(), new AlertUpgrade(alerts).finish()]);

    const after = await documents.findOne({ _id: '7' });
    expect(after.entities.sort()).toEqual([
      'address:192.0.2.1',
      'address:2001:db8::1',
      'host:db-7',
      'user:mira',
      'user:root',
    ]);
    expect(toAlert(after)).toEqual(before);
    expect(await documents.countDocuments({ entities: 'host:db-7' })).toBe(450);
    expect(await documents.countDocuments({ areas: ['network'] })).toBe(450);
    for (const filter of [{ entities: 'user:root' }, { v: 1 }, { areas: { $exists: false } }]) {
      const { executionStats } = await documents.find(filter).explain('executionStats');
      expect(executionStats.totalDocsExamined).toBeLessThanOrEqual(1);
    }
  } finally {
    await close();
  }
});

describe('stored rules', () => {
  const createdAt = new Date('2026-03-14T09:00:00Z');
  const definition = {
    name: 'Guessing',
    description: '',
    severity: 'high',
    isActive: true,
    requiredPatterns: [{ fieldName: 'message', operation: 'equals', value: 'no' }],
    detectionLogic: { operator: 'FREQUENCY', threshold: 3, timeWindowSeconds: 60 },
    groupBy: ['source.ip'],
    tags: [],
    timeWindowSeconds: 60,
  };
  const common = { definition, revision: 7, logicRevision: 4, createdAt };
  const edition = { version: 2, savedAt: createdAt, savedBy: 'mira@example.com' };
  const links = { kind: 'native', rules: [], lists: [], generate: false };

  let database, store, shelf, queries, tuning;
  beforeAll(async () => {
    database = await openDatabase();
    const { db } = database;
    await db.collection('rules').insertMany([
      { _id: 'one', v: 1, ...common },
      { _id: 'two', v: 2, ...common, links, edition, updatedAt: createdAt },
    ]);
    const connection = createConnection().setClient(db.client).useDb(db.databaseName);
    const alerts = new AlertCollection(db);
    await alerts.onModuleInit();
    [shelf, tuning] = [new VersionShelf(db), new TuningStore(db)];
    store = new RuleStore(connection.model('Rule', ruleRecordSchema), shelf, db);
    const insight = [
      new RuleActivity(db),
      new RuleUsage(db),
      new AlertCounts(alerts),
      new CatalogueStore(db),
    ];
    queries = new RuleQueries(store, new RuleCatalog(store, tuning), ...insight);
  });
  afterAll(() => database.close());

  it('open whole, in formats 1 and 2', async () => {
    const { rules } = await queries.list({ page: 1, pageSize: 10, kind: 'native' });
    const whole = { ...definition, updatedAt: createdAt.toISOString() };
    expect(rules.map((rule) => ruleSchema.parse(rule))).toMatchObject([
      { id: 'one', version: 1, ...whole },
      { id: 'two', version: 2, ...whole },
    ]);
  });

  it('of format 1 keep their counts and their first version when they are renamed', async () => {
    const old = await store.get('one');
    const write = { ...draftOf('one', { ...definition, name: 'Renamed' }), old };
    await store.change((change) => store.save(change, [write], 'omar@example.com'));
    const record = await store.get('one');
    expect(record).toMatchObject({ v: 2, logicRevision: 4, createdAt });
    expect(await shelf.read(record, 2, 10)).toMatchObject([
      { version: 2, savedBy: 'omar@example.com' },
      { version: 1, savedBy: null, savedAt: createdAt, definition },
    ]);
  });

  it('of format 1 keep the time of their version when many are switched', async () => {
    await database.db.collection('rules').insertOne({ _id: 'three', v: 1, ...common });
    const ids = ['two', 'three'];
    expect(await store.change((change) => store.switchAll(change, ids, { silent: true }))).toBe(2);
    expect(await store.get('three')).toMatchObject({
      definition: { ...definition, silent: true },
      edition: { version: 1, savedAt: createdAt },
      logicRevision: 4,
    });
  });

  it('have versions, lists and exceptions of format 1', async () => {
    const { db } = database;
    const version = { ruleId: 'two', version: 1, savedAt: createdAt, savedBy: null, definition };
    const exception = {
      ruleId: 'two',
      conditions: [{ field: 'source.ip', value: '192.0.2.1' }],
      reason: 'Ours',
      expiresAt: '2026-04-14T09:00:00.000Z',
      createdBy: 'mira@example.com',
      createdAt: '2026-03-14T09:00:00.000Z',
    };
    await db.collection('rule-versions').insertOne({ v: 1, ...version });
    await db.collection('rule-lists').insertOne({ _id: 'vips', v: 1, values: ['mira'] });
    await db.collection('rule-exceptions').insertOne({ _id: 'e', v: 1, ...exception });
    expect(await shelf.read(await store.get('two'), 1, 1)).toMatchObject([version]);
    expect(await tuning.current()).toEqual({
      lists: [{ name: 'vips', values: ['mira'] }],
      exceptions: [{ id: 'e', ...exception }],
    });
  });
});
