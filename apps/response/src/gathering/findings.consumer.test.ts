import { setImmediate as turn } from 'node:timers/promises';
import { FindingsConsumer } from './findings.consumer';

jest.mock('./read-finding', () => ({ readFinding: ({ alert }) => alert }));

it('gathers for one partition at a time, and goes on after a failure', async () => {
  const steps = [];
  const consumer = new FindingsConsumer({
    async take([{ finding }]) {
      steps.push(`begin ${finding.id}`);
      await turn();
      steps.push(`end ${finding.id}`);
      if (finding.id === 'a') throw new Error('A conflict');
    },
  });
  const deliver = (id) =>
    consumer.gather({ records: [{ value: { kind: 'alert', alert: { id } } }] });

  const results = await Promise.allSettled([deliver('a'), deliver('b')]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
  expect(steps).toEqual(['begin a', 'end a', 'begin b', 'end b']);
});
