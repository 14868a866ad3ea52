import { topics } from '@guardianx/contracts';
import { hashText } from '@guardianx/detection';
import { gramFilterOf, gramProbe } from './blocks/gram-filter';
import { valuePartOf } from './blocks/parts';
import { decodeBlock } from './blocks/read-rows';
import { termProbe } from './blocks/term-filter';
import { advance } from './collectors/advance';
import { cursorSchema } from './collectors/cursor';
import { inspectLog } from './collectors/inspect-log';
import { secretOf } from './sources/source-record';

// Installations hold data like these samples. Never edit one: add a version, and a sample of it.

const events = [
  {
    id: 'a-0',
    timestamp: '2026-03-14T09:00:00.000Z',
    receivedAt: '2026-03-14T09:00:01.000Z',
    source: 'test',
    sourceType: 'siem-generic',
    severity: 'medium',
    message: 'Login failed',
    status: 'active',
    format: 'syslog',
    rawLog: 'elm sshd: Login failed',
    metadata: {},
    details: { user: 'Mira' },
    fields: { 'user.name': 'Mira', 'source.port': 22 },
    category: 'Authentication',
  },
  {
    id: 'a-1',
    timestamp: '2026-03-14T08:59:59.000Z',
    receivedAt: '2026-03-14T09:00:01.000Z',
    source: 'test',
    sourceType: 'siem-generic',
    severity: 'informational',
    message: 'hi',
    status: 'active',
    format: 'json',
    rawLog: '{"msg":"hi"}',
    metadata: { isTest: true },
    details: {},
    fields: { tags: ['x', 'y'] },
  },
];

const bytes = (text) => Buffer.from(text, 'base64');
const facets = JSON.stringify([
  {
    source: 'test',
    sourceType: 'siem-generic',
    category: 'Authentication',
    severity: 'medium',
    subjects: ['authentication'],
    count: 1,
  },
  {
    source: 'test',
    sourceType: 'siem-generic',
    severity: 'informational',
    subjects: [],
    count: 1,
  },
]);

it('opens a block of version 1', () => {
  const columns = {
    index: bytes(
      'ixqAeyJ0aW1lU3RlcHMiOlsxNzczNDc4ODAwMDAwLC0xMDAwXSwiZmFjZXRPZlJvdyI6WzAsMV19Aw==',
    ),
    text: bytes(
      'iyaAeyJyYXdMb2dzIjpbImVsbSBzc2hkOiBMb2dpbiBmYWlsZWQiLCJ7XCJtc2dcIjpcImhpXCJ9Il0sIm1lc3NhZ2VzIjpbMTAsImhpIl19Aw==',
    ),
    structure: bytes(
      'i8kAAICqqqrq/3Tns5iBqEVAAITeAu4BDuDgpxCQg4CbmLtGmLk6qKq5h4GDme227l69irFgGOBwOOCYwuEw' +
        'wUA37fFbJRn76YU0VkSBdQyCdQFKKH729PDxqyGKYODho+O3Lryf+DMyRw49M/+ABlXClMtirZ5zXLc65wso' +
        'KAl+a76NlFDC4s1Ga4b4wp9vWnapnrw2J9nD5tV7uksrq6sS6tXubVEl4SB5mI75iShMQXfC6M3SXMGVrtUL' +
        'tnH4TsWAwVQpK0lwAtuUfB65vYf+ZouDUPNazt7fc2kgNLtU4ygkGQYlEfyDsEGFWE+YfyTDAsFhOuYnojAF' +
        '3fcB',
    ),
  };
  expect(decodeBlock({ v: 1, facets, columns })).toEqual(events);
  expect(
    ['mira', 'tovi'].map((name) => termProbe('user.name', name)(1, bytes('AEAIIYQQAAA='))),
  ).toEqual([true, false]);
});

it('opens a block of version 2', () => {
  const columns = {
    messages: bytes('iwmAIkxvZ2luIGZhaWxlZCIsCiJoaSID'),
    outlines: bytes('CxWAWyJlbG0gc3NoZDogIiwtMV0sClsie1wibXNnXCI6XCIiLC0xLCJcIn0iXQM='),
    index: bytes(
      'ixqAeyJ0aW1lU3RlcHMiOlsxNzczNDc4ODAwMDAwLC0xMDAwXSwiZmFjZXRPZlJvdyI6WzAsMV19Aw==',
    ),
    origin: bytes(
      'izKAeyJpZHMiOltbImEtIiwwLDJdXSwicmVjZWl2ZWRBdCI6W1siMjAyNi0wMy0xNFQwOTowMDowMS4wMDBaIiwy' +
        'XV0sImZvcm1hdHMiOltbInN5c2xvZyIsMV0sWyJqc29uIiwxXV19Aw==',
    ),
    layout: bytes(
      'G+IAAICqqqrq/3Tns4CBmR/1cjEAA78JyEHAVMxNwcxcDVTEwMHBwAbgYCyIxCQxwJ02Wc+NpdieHenGZn9HYlxu' +
        'rfvqYSB4vdps3VlbgBD6cQjBVz3NkZh7GoT4JaJC83GZ6g+J9PWHkC207GYwlHHsSIgJnxwWmjUU9YTib/PAmUCI' +
        'e1EP',
    ),
    values1: bytes(
      'ixyAW1siZmllbGRzIiwwLDFdLFsiZGV0YWlscyIsMCwxXV0sClswXSwKIk1pcmEiLApbMF0sCiJNaXJhIgM=',
    ),
    values4: bytes(
      'G1MAAICqqqrq/66XI5/5oCK3q4AcBEBFARTA9KIqBmA2AAdjQSQmiQHutCkhM8yVz7igUJwQGI3qnRUjKsBOcWez' +
        '7myqMvoYPhA/VCqq8yY=',
    ),
  };
  expect(decodeBlock({ v: 2, facets, columns })).toEqual(events);
  expect(
    ['source.ip', 'user.name', 'resource', 'event.code', 'source.port', 'tags'].map(valuePartOf),
  ).toEqual(['values0', 'values1', 'values2', 'values3', 'values4', 'values4']);

  const terms = bytes('UqHh8qnUkkIFqgQYcWgcFwkw');
  const grams = bytes('gAAAAgAAABZQAAAAgAAAQABCAHkABCACTCAAAAAIKIA=');
  expect(['mira', 'tovi'].map((name) => termProbe('user.name', name)(2, terms))).toEqual([
    true,
    false,
  ]);
  expect(['ogin fail', 'accepted'].map((piece) => gramProbe([piece])(grams))).toEqual([
    true,
    false,
  ]);
});

it('sets the bits for an address that version 2 did', () => {
  expect(gramFilterOf(['192.0.2.77']).toString('base64')).toBe(
    'wAAAAAAAAABAAAABAAEAAAgAAAMAAAAAAAAAgAACgAA=',
  );
});

it('reads a record of events.v1', () => {
  const record = {
    origin: { partition: 0, offset: 7, receivedAt: 1773478801000 },
    demo: false,
    events: {
      timestamps: ['2026-03-14T09:00:00.000Z', '2026-03-14T08:59:59.000Z'],
      sources: [['test', 2]],
      sourceTypes: [['siem-generic', 2]],
      categories: ['Authentication', null],
      severities: ['medium', 'informational'],
      rawLogs: ['elm sshd: Login failed', '{"msg":"hi"}'],
      messages: [10, 'hi'],
      ids: ['a-0', 'a-1'],
      receivedAt: [['2026-03-14T09:00:01.000Z', 2]],
      formats: [
        ['syslog', 1],
        ['json', 1],
      ],
      metadata: { keys: ['isTest'], values: [[true]], shapes: [[], [0]], shapeOfRow: [0, 1] },
      details: { keys: ['user'], values: [['Mira']], shapes: [[0], []], shapeOfRow: [0, 1] },
      fields: {
        keys: ['user.name', 'source.port', 'tags'],
        values: [['Mira'], [22], [['x', 'y']]],
        shapes: [[0, 1], [2]],
        shapeOfRow: [0, 1],
      },
    },
  };
  expect(topics.events.schema.parse(record).events).toEqual(events);
});

it('hashes as it did when groups were placed in partitions', () => {
  expect(hashText('["rule",["192.0.2.1"]]')).toBe(2650592004);
});

it("opens a source's secret of version 1", () => {
  const sealedSecret = 'v1.m3wctUinn9GFA0Zt.F-RwpeDfvaUoDclXYX3WnA.JGMQKUBudOid';
  expect(secretOf('a secret', { sealedSecret })).toBe('the token');
  expect(() => secretOf('another secret', { sealedSecret })).toThrow('Enter it again');
});

it('recognises a polled log by a cursor of version 1', () => {
  const cursor = cursorSchema.parse({
    round: 'r',
    position: { token: '7', parameter: 'cursor' },
    trend: 3,
    isComplete: true,
    newest: 1000,
    seen: [['I4LYrix61GseAfgg', 1000, 1, 0]],
  });
  const logs = [1, 2].map((id) =>
    inspectLog({ text: JSON.stringify({ id }) }, { format: 'json' }, 0),
  );
  expect(advance(cursor, { logs, hasMore: true }, {}, 0).fresh).toMatchObject([{ log: logs[1] }]);
});
