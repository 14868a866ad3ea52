import fc from 'fast-check';
import { Tail } from './tail';

const lateness = 10;
const arrival = fc.record({ time: fc.nat(60), delay: fc.nat(lateness) });
const poll = fc.record({ wait: fc.nat(25), pagesBeforeFailure: fc.nat(8) });

it('shows each event once, whenever it polls and wherever a poll fails', () => {
  const property = fc.property(fc.array(arrival), fc.array(poll), (arrivals, polls) => {
    const events = arrivals
      .map((it, id) => ({ ...it, id: String(id), timestamp: new Date(it.time).toISOString() }))
      .sort((a, b) => a.time - b.time);
    const [tail, shown] = [new Tail(0), []];
    let now = 0;
    for (const { wait, pagesBeforeFailure } of [...polls, { wait: 99, pagesBeforeFailure: 99 }]) {
      now += wait;
      const found = events.filter(({ time, delay }) => time >= tail.from && time + delay <= now);
      for (let page = 0; page < pagesBeforeFailure && found.length > 0; page++) {
        shown.push(...tail.take(found.splice(0, 2), now - lateness));
      }
      if (found.length === 0) tail.advance(now - lateness);
    }
    expect(shown.map(({ id }) => id).sort()).toEqual(events.map(({ id }) => id).sort());
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
