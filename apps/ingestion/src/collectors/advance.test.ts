import fc from 'fast-check';
import { advance as advanceBy } from './advance';
import { cursorSchema, seenLimit, startOver } from './cursor';

const at = (offset) => ({ token: String(offset), parameter: 'cursor' });
const offsetOf = (position) => Number(position?.token ?? 0);
const advance = (cursor, { logs, ...page }, settings, now = 0) =>
  advanceBy(
    cursor,
    { ...page, logs: logs.map((log) => ({ ...log, key: log.text })) },
    settings,
    now,
  );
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
  'pages of a query that ends where the list then ended': (all, { position }) => {
    const [from, size] = position?.token.split('-').map(Number) ?? [0, all.length];
    return {
      logs: all.slice(from, Math.min(from + 3, size)),
      next: from + 3 < size ? at(`${from + 3}-${size}`) : undefined,
    };
  },
  'all since a time, inclusive': (all, { since = 0 }) => ({
    logs: all.filter(({ time = since }) => time >= since),
  }),
};

function collect(server, bursts, logOf, settings = {}) {
  const [all, stored] = [[], []];
  let cursor = fresh();
  for (const burst of bursts) {
    for (let count = 0; count < burst; count++) all.push(logOf(all.length));
    for (let goesOn = true; goesOn;) {
      const step = advance(cursor, { hasMore: true, ...server(all, cursor) }, settings);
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
  'every fifth log late': (index) => ({
    text: `log ${index}`,
    time: index % 5 === 4 ? 1 : 1000 + index,
    hasId: true,
  }),
  'nothing but their text': (index) => ({ text: `log ${index}`, hasId: false }),
  'times alone': (index) => ({ text: `log ${index}`, time: 1000 + index, hasId: false }),
};
const bursts = fc.array(fc.nat(12), { maxLength: 8 });

describe.each(Object.keys(servers))('from a server that gives %s', (name) => {
  it.each(Object.keys(kinds))('stores each log once, given %s', (kind) => {
    const property = fc.property(bursts, (counts) => {
      const { sent, stored } = collect(
        servers[name],
        counts,
        kinds[kind],
        name.includes('since') ? { sinceParameter: 'since' } : {},
      );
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
  expect(
    advance(advance(fresh(), page, { drains: true }).cursor, page, { drains: true }).fresh,
  ).toHaveLength(1);
});

it('stores nothing twice when a cursor expires after more logs than it remembers', () => {
  const all = Array.from({ length: seenLimit + 5000 }, (_, index) => kinds['ids and times'](index));
  const pass = (start, logs) => {
    let [cursor, count] = [start, 0];
    for (let end = 5000; end < logs.length + 5000; end += 5000) {
      const step = advance(
        cursor,
        { logs: logs.slice(end - 5000, end), next: at(end), hasMore: true },
        {},
      );
      [cursor, count] = [step.cursor, count + step.fresh.length];
    }
    return { cursor, count };
  };
  const first = pass(fresh(), all);
  expect([first.count, first.cursor.seen.length]).toEqual([all.length, seenLimit]);
  expect(pass(startOver(first.cursor), [...all, kinds['ids and times'](all.length)]).count).toBe(1);
});

const numbered = (count) =>
  Array.from({ length: count }, (_, index) => kinds['ids and times'](index));

it('finishes a newest-first backlog whose cursor was refused half-way', () => {
  const page = (cursor) => ({
    hasMore: true,
    ...servers['pages that end, newest first'](numbered(9), cursor),
  });
  let cursor = startOver(advance(fresh(), page(fresh()), {}).cursor);
  const counts = [0, 1, 2].map(() => {
    const step = advance(cursor, page(cursor), {});
    cursor = step.cursor;
    return step.fresh.length;
  });
  expect(counts).toEqual([0, 3, 3]);
  expect(advance(cursor, page(cursor), {}).goesOn).toBe(false);
});

it('waits at the end of a long list, but not for ever', () => {
  const [logs, hour] = [numbered(3000), 3_600_000];
  const first = advance(fresh(), { logs: logs.slice(0, 2990), next: at(2990), hasMore: true }, {});
  const last = { logs: logs.slice(2990), hasMore: true };
  const { cursor } = advance(first.cursor, last, {});
  expect(advance(cursor, last, {}, 60_000).cursor.position).toEqual(at(2990));
  expect(advance(cursor, last, {}, hour).cursor.position).toBeUndefined();
});

it('notices a server that ignores its cursor, and stores its page once', () => {
  const page = {
    logs: ['a', 'b'].map((text) => ({ text, hasId: false })),
    next: at(2),
    hasMore: true,
  };
  const step = advance(advance(fresh(), page, {}).cursor, page, {});
  expect(step).toMatchObject({ isIgnored: true, fresh: [] });
  expect(advance(step.cursor, page, {}).fresh).toEqual([]);
});

it('reads on through a server that caps its answers and has only a since parameter', () => {
  const capped = (all, { since = 0 }) => ({
    logs: all.filter(({ time }) => time >= since).slice(0, 3),
  });
  const { sent, stored } = collect(capped, [10, 10], kinds['times alone'], {
    sinceParameter: 'since',
  });
  expect(stored).toEqual(sent);
});

it('goes on when new logs have pushed a page that it has just read into the next', () => {
  const page = (count, cursor) => ({
    hasMore: true,
    ...servers['pages that end, newest first'](numbered(count), cursor),
  });
  const caughtUp = advance(fresh(), page(3, fresh()), {}).cursor;
  const { cursor } = advance(caughtUp, page(12, caughtUp), {});
  expect(advance(cursor, page(15, cursor), {})).toMatchObject({ fresh: [], goesOn: true });
});
