import { openDatabase } from '@guardianx/testing';
import { brotliCompressSync } from 'node:zlib';
import { AlertCollection, toAlert } from './alerts/alert-collection';
import { AlertUpgrade } from './alerts/alert-upgrade';
import { identityOf } from './evaluate/group-table';
import { StateJournal } from './evaluate/state-journal';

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

it('finds alerts of version 1 by entity, and leaves the rest of them as they were', async () => {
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
      logs({ 'source.ip': ['192.0.2.1', '2001:DB8::1'] }),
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
    for (const filter of [{ entities: 'user:root' }, { v: 1 }]) {
      const { executionStats } = await documents.find(filter).explain('executionStats');
      expect(executionStats.totalDocsExamined).toBeLessThanOrEqual(1);
    }
  } finally {
    await close();
  }
});
