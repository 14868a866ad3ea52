import { openDatabase } from '@guardianx/testing';
import { brotliCompressSync } from 'node:zlib';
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
