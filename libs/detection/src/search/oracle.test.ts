import { eventWith } from '@guardianx/testing/events';
import fc from 'fast-check';
import { BlockList, isIP } from 'node:net';
import { compileQuery, fieldReader, withTerm } from '..';

// Each generator gives a query's text with its meaning, worked out in the plainest way there is.

const one = (...values) => fc.constantFrom(...values);
const textOf = (units, minLength = 0) =>
  fc.string({ unit: one(...units), minLength, maxLength: 4 });
const letters = ['a', 'B', 'é', 'É', '😀', '.', ' '];
const smallNumber = fc.integer({ min: -3, max: 12 });

const octets = fc.array(one(0, 1, 10, 127, 128, 255), { minLength: 4, maxLength: 4 });
const ipv4 = octets.map((parts) => parts.join('.'));
const mapped = octets.chain(([a, b, c, d]) =>
  one(
    `::ffff:${a}.${b}.${c}.${d}`,
    `0::FFFF:${(a * 256 + b).toString(16)}:${(c * 256 + d).toString(16)}`,
  ),
);
const ipv6 = fc
  .tuple(
    one('2001', 'FE80'),
    fc.array(one('0', '0', '0db8', 'db8', '8000'), { minLength: 7, maxLength: 7 }),
  )
  .map((groups) => groups.flat().join(':'))
  .chain((full) => one(full, new URL(`http://[${full}]`).hostname.slice(1, -1)));

const hour = (n) => Date.UTC(2026, 2, 14, n);
const written = (n, zone) =>
  new Date(hour(n + zone)).toISOString().replace('Z', zone ? `+0${zone}:00` : 'Z');
const time = fc.tuple(smallNumber, one(0, 2, 9)).map(([n, zone]) => written(n, zone));
const ranks = ['informational', 'low', 'medium', 'high', 'critical'];

const orList = (value) => fc.oneof(value, value, fc.array(value, { maxLength: 3 }));
const event = fc
  .record({
    message: textOf(letters),
    source: textOf(letters),
    severity: one(...ranks),
    fields: fc.record(
      {
        name: orList(textOf([...letters, '*'])),
        port: orList(fc.oneof(smallNumber, smallNumber.map(String), one('x', '', true))),
        ip: orList(fc.oneof(ipv4, mapped, ipv6, one('10.1', 10))),
        seen: orList(fc.oneof(time, one('soon', 5))),
      },
      { requiredKeys: [] },
    ),
  })
  .map(eventWith);

const valuesOf = (event, field) => [event[field] ?? event.fields[field] ?? []].flat();
const on = (field, text, test) => ({ text, holds: (event) => valuesOf(event, field).some(test) });
const lower = (value) => String(value).toLowerCase();

function glob([first, ...rest], text) {
  if (first === undefined) return text.length === 0;
  if (first === '*')
    return glob(rest, text) || (text.length > 0 && glob([first, ...rest], text.slice(1)));
  return text.length > 0 && (first === '?' || first === text[0]) && glob(rest, text.slice(1));
}
const like = (pattern) => (value) => glob([...lower(pattern)], [...lower(value)]);
const pattern = textOf([...letters, '*', '*', '?'], 1).filter((text) => text !== '*');
const escaped = (text) => text.replaceAll(' ', '\\ ');

function ordered(field, bound, placeOf) {
  const compare = {
    '>': (a, b) => a > b,
    '>=': (a, b) => a >= b,
    '<': (a, b) => a < b,
    '<=': (a, b) => a <= b,
  };
  const is = (value, sign, limit) => compare[sign](placeOf(value), placeOf(limit));
  return fc.oneof(
    fc
      .tuple(one(':', ' ', ''), one(...Object.keys(compare)), one('', ' '), bound)
      .map(([colon, sign, gap, limit]) =>
        on(field, field + colon + sign + gap + limit, (value) => is(value, sign, limit)),
      ),
    fc
      .tuple(one('[', '{'), bound, fc.oneof(bound, one('*')), one(']', '}'))
      .map(([open, low, high, close]) =>
        on(
          field,
          `${field}:${open}${low} TO ${high}${close}`,
          (value) =>
            is(value, open === '[' ? '>=' : '>', low) &&
            (high === '*' || is(value, close === ']' ? '<=' : '<', high)),
        ),
      ),
  );
}

const network = fc
  .oneof(fc.tuple(ipv4, fc.nat(32)), fc.tuple(ipv6, fc.integer({ min: 3, max: 128 })))
  .chain(([address, bits]) => {
    const list = new BlockList();
    list.addSubnet(address, bits, `ipv${isIP(address)}`);
    return one('', '"').map((quote) =>
      on('ip', `ip:${quote}${address}/${bits}${quote}`, (value) => {
        const version = isIP(String(value));
        return version > 0 && list.check(value, `ipv${version}`);
      }),
    );
  });

const leaf = fc.oneof(
  pattern.map((text) => on('name', `name:${escaped(text)}`, like(text))),
  pattern.map((text) => on('name', `name:"${text}"`, (value) => lower(value) === lower(text))),
  pattern.map((text) => ({
    text: escaped(text),
    holds: ({ message, source }) => [message, source].some(like(`*${text}*`)),
  })),
  fc
    .tuple(smallNumber, one('', '.0'))
    .map(([n, end]) =>
      on('port', `port:${n}${end}`, (value) => value === n || value === `${n}${end}`),
    ),
  fc
    .tuple(smallNumber, smallNumber)
    .map(([a, b]) =>
      on('port', `port:(${a} OR ${b})`, (value) => [`${a}`, `${b}`].includes(`${value}`)),
    ),
  one('ip:*', '_exists_:ip').map((text) => ({ text, holds: ({ fields }) => 'ip' in fields })),
  ordered('port', smallNumber, (value) => parseFloat(value)),
  ordered('seen', time, (value) => (String(value).includes('T') ? Date.parse(value) : NaN)),
  ordered('severity', one(...ranks), (value) => ranks.indexOf(value)),
  network,
  network,
);

// `level` is how tightly the text binds, so that brackets appear only where they are needed.
const inside = (level, part) => ((part.level ?? 3) < level ? `(${part.text})` : part.text);
const { query } = fc.letrec((tie) => ({
  query: fc.oneof(
    { maxDepth: 3 },
    leaf,
    fc.tuple(one('NOT ', 'not ', '!', '-'), tie('query')).map(([sign, part]) => ({
      level: 2,
      text: sign + inside(3, part),
      holds: (event) => !part.holds(event),
    })),
    fc.tuple(tie('query'), one(' ', ' AND ', ' && '), tie('query')).map(([a, sign, b]) => ({
      level: 1,
      text: inside(1, a) + sign + inside(1, b),
      holds: (event) => a.holds(event) && b.holds(event),
    })),
    fc.tuple(tie('query'), one(' OR ', ' or ', ' || '), tie('query')).map(([a, sign, b]) => ({
      level: 0,
      text: a.text + sign + b.text,
      holds: (event) => a.holds(event) || b.holds(event),
    })),
  ),
}));

const events = fc.sample(event, { seed: 1, numRuns: 100 });
const options = { seed: 1, numRuns: 1000 };

test('a query finds what its plain meaning does', () => {
  fc.assert(
    fc.property(query, ({ text, holds }) => {
      const { matches } = compileQuery(text);
      expect(events.find((event) => matches(event) !== holds(event))).toBeUndefined();
    }),
    options,
  );
});

test('a term reads only its field, and its hints hold for every value that matches', () => {
  const termsOf = (plan) =>
    plan.kind === 'term' ? [plan] : (plan.parts ?? [plan.part]).flatMap(termsOf);
  fc.assert(
    fc.property(leaf, ({ text }) => {
      for (const { field, matches, equals, pieces } of termsOf(compileQuery(text).plan)) {
        const alone = (value) => matches({ [field]: value, fields: { [field]: value } });
        const isHinted = (value) =>
          pieces.every((piece) => lower(value).includes(piece)) &&
          (equals === undefined || lower(value) === lower(equals) || value === Number(equals));
        const read = fieldReader(field);
        const values = events.flatMap((event) => read(event) ?? []);
        expect(alone(undefined)).toBe(false);
        expect(events.find((event) => matches(event) !== alone(read(event)))).toBeUndefined();
        expect(values.find((value) => alone(value) && !isHinted(value))).toBeUndefined();
      }
    }),
    options,
  );
});

test('adding a term narrows a query to it, once', () => {
  fc.assert(
    fc.property(query, leaf, fc.boolean(), (base, term, negate) => {
      const text = withTerm(base.text, term.text, { negate });
      const { matches } = compileQuery(text);
      const isWanted = (event) => term.holds(event) !== negate;
      expect(events.find((event) => matches(event) && !isWanted(event))).toBeUndefined();
      expect(events.filter(isWanted).filter(base.holds).every(matches)).toBe(true);
      expect(withTerm(text, term.text, { negate })).toBe(text);
    }),
    { ...options, numRuns: 500 },
  );
});
