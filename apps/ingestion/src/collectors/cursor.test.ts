import fc from 'fast-check';
import { advance, cursorSchema, seenLimit, startOver } from './cursor';

const at = (offset) => ({ token: String(offset), parameter: 'cursor' });
const offsetOf = (position) => Number(position?.token ?? 0);
const fresh = () => cursorSchema.parse({ round: 'first' });

/** The ways in which servers page through a growing list, each given the list and our cursor. */
const servers = {
  'the whole list': (all) => ({ logs: all }),
  'the latest twenty': (all) => ({ logs: all.slice(-20) }),
  'a cursor that never ends': (all, { position }) => {
    const logs = all.slice(offsetOf(position), offsetOf(position) + 3);
    return { logs, next: at(offsetOf(position) + logs.length) };
  },
  'pages that end, oldest first': (all, { position }) => {
    const end = offsetOf(position) + 3;
    return { logs: all.slice(end - 3, end), next: end < all.length ? at(end) : undefined };
  },
  'pages that end, newest first': (all, cursor) =>
    servers['pages that end, oldest first'](all.toReversed(), cursor),
  'all since a time, inclusive': (all, { since = 0 }) => ({
    logs: all.filter(({ time = since }) => time >= since),
  }),
};

function collect(server, bursts, logOf) {
  const [all, stored] = [[], []];
  let cursor = fresh();
  for (const burst of bursts) {
    for (let count = 0; count < burst; count++) all.push(logOf(all.length));
    for (let goesOn = true; goesOn;) {
      const step = advance(cursor, { hasMore: true, ...server(all, cursor) }, false);
      stored.push(...step.fresh.map(({ log }) => log.text));
      cursor = cursorSchema.parse(JSON.parse(JSON.stringify(step.cursor)));
      goesOn = step.goesOn;
    }
  }
  return { sent: all.map(({ text }) => text).sort(), stored: stored.sort() };
}

const kinds = {
  'ids and times': (index) => ({ text: `log ${index}`, time: 1000 + index, hasId: true }),
  'ids alone': (index) => ({ text: `log ${index}`, hasId: true }),
  'times alone': (index) => ({ text: `log ${index}`, time: 1000 + index, hasId: false }),
};
const bursts = fc.array(fc.nat(12), { maxLength: 8 });

describe.each(Object.keys(servers))('from a server that gives %s', (name) => {
  it.each(Object.keys(kinds))('stores each log once, given %s', (kind) => {
    const property = fc.property(bursts, (counts) => {
      const { sent, stored } = collect(servers[name], counts, kinds[kind]);
      expect(stored).toEqual(sent);
    });
    fc.assert(property, { seed: 1 });
  });
});

it.each(['the whole list', 'a cursor that never ends', 'pages that end, oldest first'])(
  'keeps equal lines apart, from %s',
  (name) => {
    const property = fc.property(bursts, (counts) => {
      const { sent, stored } = collect(servers[name], counts, () => ({
        text: 'failed',
        hasId: false,
      }));
      expect(stored).toEqual(sent);
    });
    fc.assert(property, { seed: 1 });
  },
);

it('takes equal answers for new logs from a server that drains', () => {
  const page = { logs: [{ text: 'failed', hasId: false }], hasMore: true };
  expect(advance(advance(fresh(), page, true).cursor, page, true).fresh).toHaveLength(1);
});

it('stores nothing twice when a cursor expires after more logs than it remembers', () => {
  const all = Array.from({ length: seenLimit + 5000 }, (_, index) => kinds['ids and times'](index));
  const pass = (start, logs) => {
    let [cursor, count] = [start, 0];
    for (let end = 5000; end < logs.length + 5000; end += 5000) {
      const step = advance(
        cursor,
        { logs: logs.slice(end - 5000, end), next: at(end), hasMore: true },
        false,
      );
      [cursor, count] = [step.cursor, count + step.fresh.length];
    }
    return { cursor, count };
  };
  const first = pass(fresh(), all);
  expect([first.count, first.cursor.seen.length]).toEqual([all.length, seenLimit]);
  expect(pass(startOver(first.cursor), [...all, kinds['ids and times'](all.length)]).count).toBe(1);
});
