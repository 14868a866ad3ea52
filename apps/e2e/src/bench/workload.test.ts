import { makeWorkload } from './workload';

const end = Date.parse('2026-03-14T09:00:00Z');

it('makes exactly the events asked for, with the last attacker only at the end', () => {
  const { bodies, lastBody, lastAttacker, countBySource } = makeWorkload(
    { events: 5000, batch: 100 },
    end,
  );
  const sent = {};
  for (const body of [...bodies, lastBody]) {
    const { source, logs } = JSON.parse(body.toString());
    sent[source] = (sent[source] ?? 0) + logs.length;
  }

  expect(sent).toEqual(countBySource);
  expect(Object.values(sent).reduce((a, b) => a + b)).toBe(5000);
  expect(bodies.filter((body) => body.includes(lastAttacker))).toEqual([]);
  expect(lastBody.includes(lastAttacker)).toBe(true);
});

it('makes the same events each time', () => {
  const text = () => makeWorkload({ events: 1000, batch: 100 }, end).bodies.join();
  expect(text()).toBe(text());
});
