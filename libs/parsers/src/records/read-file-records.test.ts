import { limits } from '@guardianx/contracts';
import fc from 'fast-check';
import { decodeText, readFileRecords } from '..';

async function read(content, { sizes = [Infinity], format = undefined } = {}) {
  const bytes = Buffer.from(content);
  function* chunks() {
    for (let at = 0, n = 0; at < bytes.length; at += sizes[n++ % sizes.length]) {
      yield bytes.subarray(at, at + sizes[n % sizes.length]);
    }
  }
  const found = { records: [], texts: [], notes: [] };
  const take = (line, text) => found.notes.push(`${line}: ${text}`);
  try {
    for await (const records of readFileRecords(chunks(), {
      format,
      onSkip: take,
      onDoubt: take,
    })) {
      found.records.push(...records);
    }
  } catch (error) {
    found.error = error.message;
  }
  found.texts = found.records.map(({ text }) => text);
  found.notes.sort();
  return found;
}

const objects = [{ a: 'Tür ]}"€😀', value: [{ b: 1 }], time: 1 }, { records: [] }];
const logs = objects.map((object) => JSON.stringify(object));
const context = { '@odata.context': 'x', '@odata.count': 2 };
const wrappers = [
  JSON.stringify({ Records: objects }),
  JSON.stringify({ Events: objects }),
  JSON.stringify({ ...context, value: objects, '@odata.nextLink': 'y' }),
  JSON.stringify({ Findings: objects, NextToken: 'y' }, null, 2),
  `{"records": [\n${logs.join(',\n')}\n]}`,
  [[], ...objects.map((object) => [object])].map((value) => JSON.stringify({ value })).join('\n'),
  JSON.stringify(objects.map((object) => ({ value: [object] }))),
];

test.each(wrappers)('unwraps %s', async (content) => {
  expect(await read(content)).toMatchObject({ texts: logs, notes: [] });
});

test.each([
  '{"time":1,"records":[{"a":1}]}',
  '{"records":[{"a":1}],"message":"saved"}',
  '{"value":[1,2]}',
  '{"a":{"value":[{"b":1}]}}',
])('leaves the log %s whole', async (log) => {
  expect((await read(`${log}\n`)).texts).toEqual([log]);
  expect((await read(log)).texts).toEqual([log]);
});

test("names a wrapper's other keys, and a wrapper that is cut short", async () => {
  expect((await read('{"tenant":"a","value":[{"b":1}]}')).notes).toEqual([
    expect.stringContaining('"tenant"'),
  ]);
  expect(await read('{"value":[{"b":1},')).toMatchObject({
    texts: ['{"b":1}'],
    error: expect.stringContaining('never ends'),
  });
});

const header = 'Time;User;Note';
const rows = ['2026-03-14 09:26;mira;"a;\n\n""b"""', '2026-03-14 09:27;tovi;5" disk'];
const table = `${header}\n${rows.join('\n')}\n`;
const tables = [
  table,
  table.replaceAll('\n', '\r\n'),
  table.replaceAll('\n', '\r'),
  `sep=;\n${table}`,
  `#TYPE System.Event\n${table}`,
  `\n;;\n${header}\n\n${rows.join('\n;;\n')}\n"";"";""`,
  `${header}\n${rows.join(`\n\uFEFF${header}\n`)}`,
];

test.each(tables)('reads the rows of %j', async (content) => {
  expect(await read(content)).toMatchObject({
    records: rows.map((text) => ({ text, header })),
    notes: [],
  });
});

test('passes over a title, and says so', async () => {
  expect(await read(`Door report;;\nMade by;mira;\n\n${table}`)).toMatchObject({
    records: [{ line: 5 }, { line: 8 }],
    notes: [expect.stringMatching(/^4: .*title/)],
  });
});

test('knows a table of unknown columns by its rows, or by being told', async () => {
  expect((await read('door,badge,floor\nnorth,12,3\n')).texts).toEqual(['north,12,3']);
  expect((await read('door,badge\nnorth,red\n', { format: 'csv' })).texts).toEqual(['north,red']);
});

test.each([
  ['Starting, please wait, thanks\nLoaded, 5 files, 2 rules\n', undefined],
  ['Mar 14 09:26:53 elm a: b\ntime,user\n', undefined],
  ['2026-03-14,mira\n2026-03-15,tovi\n', 'csv'],
  [`time,user\n1,2\n`, 'raw'],
  ['Starting\nUnknown command, user, action\nlistening\n', undefined],
  ['INFO|main|Starting\nWARN|main|3 workers\n', undefined],
  ['a,login,192.0.2.1,user,status,ok\nb,login,192.0.2.2,user,status,ok\n', undefined],
])('finds no header in %j', async (content, format) => {
  expect((await read(content, { format })).texts).toEqual(content.trim().split('\n'));
});

test.each([
  ['door,badge,floor\nnorth,12,3\n', 1, /^1: .*header/],
  ['Report\nWhen;Who;Door\n14.03.2026 09:26;mira;1\n', 1, /^2: .*title/],
  ['time, user, note\n1, a, b\n2, a, b, c\n', 2, /^3: .*more cells/],
  ['time,user,note\n1,"a,b\n2,c,"d"\n3,e,f\n', 2, /^2: a quote/],
])('names what is doubtful in %j', async (content, count, note) => {
  const { texts, notes } = await read(content);
  expect([texts.length, notes]).toEqual([count, [expect.stringMatching(note)]]);
});

test.each([
  ['', 'time,user,ip', '', 'time,ip,user,door'],
  ['#Version: 1.0\n', '#Fields: date c-ip', '#Date: 2026-03-14\n', '#Fields: time'],
  ['#separator \\x09\n#path\tconn\n', '#fields\tts\tuid', '#close\t1\n', '#fields\tts'],
])('follows a change of header: %j %j', async (above, first, between, second) => {
  expect(await read(`${above}${first}\n1\n${between}${second}\n2\n`)).toMatchObject({
    records: [
      { text: '1', header: first },
      { text: '2', header: second },
    ],
    notes: above ? [] : [expect.stringMatching(/^3: .*new header/)],
  });
});

test('names a quote that never closes', async () => {
  expect(await read('time,user\n1,a\n2,"b\n3,c\n')).toMatchObject({
    texts: ['1,a'],
    error: expect.stringMatching(/^line 3: a quote/),
  });
});

const events = [
  "<Event xmlns='x'>\n <EventID>1</EventID>\n</Event>",
  '<Event><![CDATA[</Event><Event>]]></Event>',
];
const documents = [
  events.join(''),
  `<?xml version="1.0"?>\n<!-- <Event> -->\n<Events>\n${events.join('\n')}\n</Events>\n`,
  events.map((event, n) => `Record ${n}\n<?xml version="1.0"?>\n${event}\n`).join(''),
];

test.each(documents)('reads the events of %j', async (content) => {
  expect(await read(content)).toMatchObject({ texts: events, notes: [] });
});

test('names what is wrong in a file of events, and reads the rest', async () => {
  const long = `<Event>${'x'.repeat(limits.logBytes)}</Event>`;
  expect(await read(`${events[1]}\noops${long}\n${events[1]}\n<Event>`)).toMatchObject({
    texts: [events[1], events[1]],
    notes: [expect.stringMatching(/^1: text/), expect.stringMatching(/^2: longer/)],
    error: 'line 4: this <Event> never ends',
  });
});

test('loses no byte of a text that mixes UTF-8 and Windows-1252', () => {
  const bytes = Buffer.concat([
    Buffer.from('Tür \uFFFD '),
    Buffer.from('T\xfcr \x80 \xe9', 'latin1'),
  ]);
  expect(decodeText(bytes)).toBe('Tür \uFFFD Tür € é');
});

test('gives a log as soon as its line has ended', async () => {
  async function* stream() {
    yield Buffer.from('Mar 14 09:26:53 elm a: b\n');
    await new Promise(() => undefined);
  }
  expect((await readFileRecords(stream(), {}).next()).value).toHaveLength(1);
});

test('finds the same in any file, damaged or not, however its bytes are split', async () => {
  const whole = fc.constantFrom(
    ...wrappers,
    ...tables,
    ...documents,
    logs.join('\n'),
    JSON.stringify(objects, null, 1),
    'a\rb\r',
    '<13>é\nb\n',
  );
  const scrap = fc.constantFrom(
    ...'\n\r\0",;{}[]<é',
    '<!--',
    '<Event>',
    '</Event>',
    'Title\n',
    ' '.repeat(17_000),
  );
  const edit = fc.tuple(fc.nat(), fc.nat(3), scrap);
  const encode = fc.constantFrom('utf8', 'utf16le', 'latin1');
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(
      whole,
      fc.array(edit, { maxLength: 3 }),
      encode,
      sizes,
      async (text, edits, encoding, sizes) => {
        let content = text;
        for (const [place, length, scrap] of edits) {
          const at = place % (content.length + 1);
          content = content.slice(0, at) + scrap + content.slice(at + length);
        }
        const bytes = Buffer.from(content, encoding);
        const [split, unsplit] = [await read(bytes, { sizes }), await read(bytes)];
        expect([split.records, split.error]).toEqual([unsplit.records, unsplit.error]);
        if (!split.error) expect(split.notes).toEqual(unsplit.notes);
      },
    ),
    { seed: 1, numRuns: 1500 },
  );
});

test('takes time in proportion to a file, however it repeats itself', async () => {
  async function cpuOf(text) {
    const before = process.cpuUsage();
    await read(text, { sizes: [4096] });
    const { user, system } = process.cpuUsage(before);
    return user + system;
  }
  const starts = [
    '',
    '{"value":[',
    '[{"a":',
    'time,user\n',
    'time,user\n"',
    '<Event>',
    '<Event></Event>',
  ];
  for (const start of starts) {
    for (const piece of [...'a \n"<é', '[{}],', '"value":[],', '<!--', '<a ', ',""']) {
      // Of 16 times the text, linear work takes 16 times as long, and quadratic work 256 times.
      const excess = async () =>
        (await cpuOf(start.padEnd(256_000, piece))) -
        80 * (await cpuOf(start.padEnd(16_000, piece)));
      // A collection or a compilation may spoil one measurement, but not three.
      const slow = (await excess()) > 5000 && (await excess()) > 5000 && (await excess()) > 5000;
      expect([start, piece, slow]).toEqual([start, piece, false]);
    }
  }
});
