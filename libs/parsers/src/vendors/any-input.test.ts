import { eventSchema } from '@guardianx/contracts';
import fc from 'fast-check';
import { readIp } from '../address';
import { parse } from '../testing';
import { cloudRecords, windowsRecords, windowsXml } from './test-records';

const auditing = 'Microsoft-Windows-Security-Auditing';
const names =
  'TargetUserName MemberName IpAddress IpPort ProcessId Status AccessMask ObjectType Hashes User ' +
  'QueryResults ContextInfo UtcTime param2';
const data = Object.fromEntries(names.split(' ').map((name) => [name, '0x1']));
const events = [
  ...[4625, 4663, 4728].map((id) => [auditing, id]),
  ...[1, 22].map((id) => ['Microsoft-Windows-Sysmon', id]),
  ['Microsoft-Windows-PowerShell', 4103],
  ['AD FS Auditing', 1203],
];
const documents = events.map(([provider, id]) => windowsXml(provider, id, data));
const records = [
  ...Object.values(cloudRecords),
  ...events.flatMap(([provider, id]) => Object.values(windowsRecords(provider, id, data))),
];

const pathsOf = (value) =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, child]) => [
        [key],
        ...pathsOf(child).map((path) => [key, ...path]),
      ])
    : [];

const replaced = (value, [key, ...rest], other) =>
  key === undefined
    ? other
    : Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
        [key]: replaced(value[key], rest, other),
      });

function expectSound(raw) {
  const event = parse(raw);
  expect(eventSchema.safeParse(event).error).toBeUndefined();
  for (const ip of [event.fields['source.ip'] ?? []].flat()) expect(readIp(ip)).toBe(ip);
}

test('no value of any type, in any place of a record, spoils its event', () => {
  const odd = fc.constantFrom(
    'constructor',
    '__proto__',
    '-0x1',
    { toString: 1 },
    [[null]],
    -1,
    1e30,
  );
  const change = fc.tuple(fc.nat(), fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })));
  const spoil = (record, [at, value]) => {
    const paths = pathsOf(record);
    return replaced(record, paths[at % paths.length], value);
  };
  fc.assert(
    fc.property(
      fc.constantFrom(...records),
      fc.array(change, { minLength: 1, maxLength: 4 }),
      (record, changes) => expectSound(JSON.stringify(changes.reduce(spoil, record))),
    ),
    { seed: 3, numRuns: 3000 },
  );
});

const pieces = [
  '<',
  '>',
  '</',
  '/>',
  "'",
  '"',
  '&',
  '&#',
  '&#xD800;',
  '<![CDATA[',
  ']]>',
  '<!--',
  '<?',
  '=',
  ' ',
  '<a>',
  '</Data>',
  '\0',
  '',
];

test('no edit of an XML event spoils it', () => {
  const edit = fc.tuple(fc.nat(900), fc.nat(20), fc.constantFrom(...pieces));
  const apply = (xml, [at, length, piece]) => xml.slice(0, at) + piece + xml.slice(at + length);
  fc.assert(
    fc.property(fc.constantFrom(...documents), fc.array(edit, { maxLength: 4 }), (xml, edits) =>
      expectSound(edits.reduce(apply, xml)),
    ),
    { seed: 3, numRuns: 3000 },
  );
});

/** Quadratic work on a log of this size takes many seconds, and linear work a few milliseconds. */
function expectQuick(raw) {
  const before = process.cpuUsage();
  parse(raw);
  expect(process.cpuUsage(before).user).toBeLessThan(1e6);
}

const filler = fc
  .array(
    fc.constantFrom(...pieces, ...'a1.:;\\/\n@[', 'md5=', 'CN=', '<a/>', " a='b'", '<UserId>'),
    { minLength: 1, maxLength: 3 },
  )
  .map((parts) => parts.join('') || 'a')
  .map((unit) => unit.repeat(250_000 / unit.length));

test('a long run anywhere in an XML event takes linear time', () => {
  fc.assert(
    fc.property(fc.constantFrom(...documents), fc.nat(900), filler, (xml, at, run) =>
      expectQuick(xml.slice(0, at) + run + xml.slice(at)),
    ),
    { seed: 3, numRuns: 300 },
  );
});

test('a long value anywhere in a record takes linear time', () => {
  fc.assert(
    fc.property(fc.constantFrom(...records), fc.nat(), filler, (record, at, run) => {
      const paths = pathsOf(record);
      expectQuick(JSON.stringify(replaced(record, paths[at % paths.length], run)));
    }),
    { seed: 3, numRuns: 400 },
  );
});

test('long names in XML are not repeated for every child', () => {
  const name = 'n'.repeat(50_000);
  const children = Array.from({ length: 5000 }, (_, index) => `<c${index}>1</c${index}>`).join('');
  const xml = windowsXml('Larch', 1, `<UserData><A><${name}>${children}</${name}></A></UserData>`);
  expect(JSON.stringify(parse(xml).fields).length).toBeLessThan(16 * xml.length);
});

test('a long name is not repeated for every item of its list', () => {
  const { System } = windowsRecords('Larch', 1, {}).evtx.Event;
  const EventData = { ['n'.repeat(100_000)]: Array(50_000).fill(1) };
  const { fields } = parse(JSON.stringify({ Event: { System, EventData } }));
  expect(Math.max(...Object.keys(fields).map((name) => name.length))).toBeLessThan(300);
});

test('JSON inside a string may be nested to any depth', () => {
  const deep = '['.repeat(50_000) + ']'.repeat(50_000);
  const { evtxecmd } = windowsRecords('Larch', 1, {});
  expectSound(JSON.stringify({ ...cloudRecords.office, AlertId: 'a', Data: deep }));
  expectSound(
    JSON.stringify({
      ...evtxecmd,
      Payload: `{"EventData":${'{"a":'.repeat(20_000)}${deep}${'}'.repeat(20_001)}`,
    }),
  );
});
