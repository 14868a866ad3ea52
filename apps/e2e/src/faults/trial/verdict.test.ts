import { judge, memoryBoundMiB } from './verdict';

const alert = (guesser, count) => ({ id: crypto.randomUUID(), guesser, count });
const outcome = () => ({ numbers: [3, 1, 2], alerts: [alert('a', 5), alert('b', 7)], measured: 3 });
const sound = () => ({
  acknowledged: [1, 2, 3],
  disturbed: outcome(),
  undisturbed: outcome(),
  peaks: new Map([['store', 200]]),
});

it('finds nothing wrong with a sound run', () => {
  expect(judge(sound())).toEqual([]);
});

it.each([
  [{ numbers: [1, 3] }, ['1 lost: 2']],
  [{ numbers: [1, 3, 3] }, ['1 lost: 2', '1 doubled: 3']],
  [{ numbers: [1, 2, 3, 4] }, ['1 stored though refused: 4']],
  [{ measured: 4 }, ['4 measured, of 3']],
  [{ alerts: [alert('a', 5)] }, ['1 alerts missing: b × 7']],
  [{ alerts: [alert('a', 5), alert('b', 7), alert('b', 7)] }, ['1 alerts too many: b × 7']],
  [
    { alerts: [alert('a', 6), alert('b', 7)] },
    ['1 alerts missing: a × 5', '1 alerts too many: a × 6'],
  ],
])('fails a run that ends with %j', (damage, problems) => {
  expect(judge({ ...sound(), disturbed: { ...outcome(), ...damage } })).toEqual(problems);
});

it('does not pass two runs for being equally empty', () => {
  const empty = { numbers: [], alerts: [], measured: 0 };
  expect(judge({ ...sound(), disturbed: empty, undisturbed: empty })).toEqual(
    expect.arrayContaining([
      '3 lost: 1, 2, 3',
      'Undisturbed, 3 lost: 1, 2, 3',
      'The traffic raised no alerts to compare',
    ]),
  );
});

it('fails on memory that is past its bound, or was not sampled', () => {
  const peaks = new Map([['gateway', memoryBoundMiB + 1]]);
  expect(judge({ ...sound(), peaks })).toEqual([`gateway held ${memoryBoundMiB + 1} MiB`]);
  expect(judge({ ...sound(), peaks: new Map() })).toEqual(['Memory was never sampled']);
});
