import { inTransaction, pause } from '@guardianx/messaging';
import { eventually, openDatabase } from '@guardianx/testing';
import { Logger } from '@nestjs/common';
import { layoutOf, migrate } from './migrate';
import { markRestore } from './unfinished-restore';

let db, close;
beforeAll(() => Logger.overrideLogger(false));
beforeEach(async () => ({ db, close } = await openDatabase()));
afterEach(() => close());

const step = (run) => ({ title: 'A step of the test', run });
const layout = () => db.collection('layout');

it('records layout 1 where there is nothing to do', async () => {
  await Promise.all([migrate(db), migrate(db)]);
  expect(await layout().find().toArray()).toEqual([{ _id: 'layout', v: 1, version: 1 }]);
});

it('runs each migration once and in order, however many processes start', async () => {
  const ran = [];
  const steps = ['a', 'b', 'c'].map((name) => step(async () => void ran.push(name)));
  await Promise.all([1, 2, 3].map(() => migrate(db, steps.slice(0, 2))));
  expect([ran, await layoutOf(db)]).toEqual([['a', 'b'], 3]);
  await migrate(db, steps);
  expect([ran, await layoutOf(db)]).toEqual([['a', 'b', 'c'], 4]);
});

it('keeps the lock through a migration that outlasts its lease', async () => {
  const slow = step(async () => {
    const { heldUntil: first } = await layout().findOne();
    await eventually(async () =>
      expect((await layout().findOne()).heldUntil - first).toBeGreaterThan(1000),
    );
  });
  await migrate(db, [slow], 1000);
  expect(await layout().findOne()).toEqual({ _id: 'layout', v: 1, version: 2 });
});

describe('a migration that doubles every price', () => {
  const prices = () => db.collection('prices');
  const doubling = (beforeEachPrice) =>
    step(async (_db, { saved = 0, save }) => {
      for (let _id = saved + 1; _id <= 4; _id++) {
        await beforeEachPrice?.(_id);
        await inTransaction(db, async (session) => {
          await prices().updateOne({ _id }, { $mul: { price: 2 } }, { session });
          await save(_id, session);
        });
      }
    });
  beforeEach(() => prices().insertMany([1, 2, 3, 4].map((_id) => ({ _id, price: 10 }))));
  afterEach(async () => expect(await prices().distinct('price')).toEqual([20]));

  it('resumes after a failure, and the next one starts afresh', async () => {
    const failing = doubling((id) => id === 3 && Promise.reject(new Error('disk full')));
    await expect(migrate(db, [failing])).rejects.toThrow('disk full');
    expect(await layoutOf(db)).toBe(1);
    await migrate(db, [doubling(), step(async (_db, { saved }) => expect(saved).toBeUndefined())]);
  });

  it('is taken over from a process that stands still, which can then write no more', async () => {
    const thaw = new AbortController();
    const hour = 3600_000;
    const frozen = migrate(db, [doubling((id) => id === 3 && pause(hour, thaw.signal))], hour);
    await eventually(async () => expect((await layout().findOne()).progress).toBe(2));
    await layout().updateOne({}, { $set: { heldUntil: new Date(0) } });

    await migrate(db, [doubling()]);
    thaw.abort();
    await expect(frozen).rejects.toThrow('Another process has taken over');
  });
});

it('refuses a database that is newer than the program', async () => {
  await migrate(db, [step(async () => undefined)]);
  await expect(migrate(db)).rejects.toThrow('has layout 2, and this release knows only up to 1');
});

it('refuses half of a restore', async () => {
  await markRestore(db);
  await expect(migrate(db)).rejects.toThrow('has not finished');
});
