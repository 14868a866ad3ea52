import { openDatabase } from '@guardianx/testing';
import { Ledger } from './ledger';

it('lets one arrival of each identity by, however partitions race, and the same one on a replay', async () => {
  const { db, close } = await openDatabase();
  const ledger = new Ledger(db);
  const identities = Array.from({ length: 300 }, (_, index) => String(index % 200));
  const passed = async (partition) => {
    const arrivals = identities.map((identity, index) => ({
      identity,
      position: `${partition}/${index}`,
    }));
    const repeats = await ledger.repeatsAmong(partition % 2 ? arrivals.reverse() : arrivals);
    return arrivals.filter((arrival) => !repeats.has(arrival));
  };
  const race = async () => (await Promise.all([0, 1, 2, 3].map(passed))).flat();
  try {
    const first = await race();
    expect(first.map(({ identity }) => identity).sort()).toEqual([...new Set(identities)].sort());
    expect(await race()).toEqual(first);
  } finally {
    await close();
  }
});
