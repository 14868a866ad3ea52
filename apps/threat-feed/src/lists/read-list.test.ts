import { limits } from '@guardianx/contracts';
import fc from 'fast-check';
import { indicatorsIn, surveyList } from './read-list';

const md5 = '0123456789abcdef0123456789abcdef';
const sha256 = md5.repeat(2);

async function read(content) {
  const bytes = Buffer.from(content);
  const { errors, ...reading } = await surveyList(bytes);
  const values = [];
  for await (const { value } of indicatorsIn(bytes)) values.push(value);
  return { ...reading, values, errors: errors.map(({ line, reason }) => `${line}: ${reason}`) };
}

describe('text', () => {
  it.each([
    ['hxxps://Evil[.]example/a,b  # phishing', ['https://evil.example/a,b']],
    ['evil [.] example', ['evil.example']],
    ['198.51.100.0/24 ; SBL123', ['198.51.100.0/24']],
    ['198.51.100.0/24,scanners', ['198.51.100.0/24']],
    ['198.51.100.1 seen on Monday', ['198.51.100.1']],
    ['198.51.100.1, 198.51.100.2;198.51.100.3', ['198.51.100.1', '198.51.100.2', '198.51.100.3']],
    ['0.0.0.0 one.example two.example', ['one.example', 'two.example']],
    [`"${md5.toUpperCase()}"`, [md5]],
    ['# one\n; two\n// three\n! four\n\n2001:DB8::1', ['2001:db8::1']],
    ['IP address\n198.51.100.1 # scanner', ['198.51.100.1']],
    [
      '- one[.]example\n2. two.example\n• IP: 198.51.100.1',
      ['one.example', 'two.example', '198.51.100.1'],
    ],
    ['http://a.example/x,http://b.example/y', ['http://a.example/x', 'http://b.example/y']],
    ['http://a.example/x,', ['http://a.example/x']],
    [`${md5}  setup.exe`, [md5]],
    ['`198.51.100.1`\u200b', ['198.51.100.1']],
  ])('reads %j', async (text, values) => {
    expect(await read(text)).toMatchObject({ values, errors: [] });
  });

  it.each([
    ['198.51.100.256', /"198.51.100.256" is not an IP address/],
    ['198.51.100.1 - 198.51.100.9', /several values/],
    ['198.51.100.1 reported by abuse.example', /several values/],
    ['Reported by abuse.example', /is not an indicator/],
    ['10.1.2.3', /would match ordinary traffic/],
    ['http://127.0.0.1/', /would match ordinary traffic/],
    ['powershell.exe', /name of a file/],
    ['setup.exe dropper', /is not an indicator/],
    ['f34d5f2d4577ed6d9ceec516c1f5a744', /All .NET files/],
    ['x'.repeat(200_000), /longer than 64 KiB/],
  ])('names the line that it cannot read (%#)', async (line, reason) => {
    const { values, errors } = await read(`one.example\n\n${line}\ntwo.example`);
    expect(values).toEqual(['one.example', 'two.example']);
    expect(errors).toEqual([expect.stringMatching(reason)]);
    expect(errors[0]).toMatch(/^3: /);
  });

  it('names a typing error among several values', async () => {
    const { values, errors } = await read('198.51.100.1, 198.51.100.999');
    expect([values, errors]).toEqual([['198.51.100.1'], [expect.stringContaining('100.999')]]);
  });

  it('counts a value once, however it is written', async () => {
    expect(await read('evil.example\nEVIL[.]example\n198.51.100.1')).toMatchObject({
      indicatorCount: 2,
      duplicates: 1,
      byType: { domain: 1, address: 1 },
    });
  });
});

describe('a table', () => {
  it('takes the indicator column, and heeds the type', async () => {
    const { values, errors, columns } = await read(
      [
        'Indicators of March',
        'Type;Indicator;Reference URL;Note',
        'hostname;evil.example;https://blog.example/1;"two',
        'lines; with other.example"',
        'filename;setup.zip;;',
        ';198.51.100.1;;',
        'IPv4;evil.example;;',
        `FileHash-MD5;${md5};;`,
      ].join('\r\n'),
    );
    expect([columns, values]).toEqual([['Indicator'], ['evil.example', '198.51.100.1', md5]]);
    expect(errors).toEqual([
      '5: Indicators of the type "filename" are not matched',
      '7: "evil.example" is not an IP address',
    ]);
  });

  it('passes over a type column that is about the threat', async () => {
    const text = 'ioc,type\nevil.example,phishing\n198.51.100.1,C2';
    expect(await read(text)).toMatchObject({ indicatorCount: 2, errors: [] });
  });

  it('takes every column that is named after a type', async () => {
    const text = `file_name,md5_hash,SHA256,reference_url\nsetup.zip,${md5},${sha256},https://blog.example/`;
    expect(await read(text)).toMatchObject({ values: [md5, sha256], errors: [] });
  });

  it.each([
    [
      'url,phish_detail_url\nhttp://evil.example/a,http://tank.example/1',
      ['http://evil.example/a'],
    ],
    ['ipAddress,countryCode,domain\n198.51.100.1,US,provider.example', ['198.51.100.1']],
    ['domain,ip,country\nevil.example,198.51.100.1,US', ['evil.example', '198.51.100.1']],
    [`sha256_hash,imphash\n${sha256},${md5}`, [sha256]],
  ])('leaves out a column that only describes the indicator: %j', async (text, values) => {
    expect(await read(text)).toMatchObject({ values, errors: [] });
  });

  it("reads MISP's export, with its pairs and its context", async () => {
    const { values, errors } = await read(
      [
        'type,value,to_ids',
        'url,https://blog.example/1,0',
        'domain|ip,evil.example|198.51.100.1,1',
        'ip-dst|port,198.51.100.2|443,1',
        `filename|sha256,a|b.zip|${sha256},1`,
        `ja3-fingerprint-md5,${md5},1`,
      ].join('\n'),
    );
    expect(values).toEqual(['evil.example', '198.51.100.1', '198.51.100.2', sha256]);
    expect(errors).toEqual([
      '2: Its "to_ids" says that it is not meant for detection',
      '6: Indicators of the type "ja3-fingerprint-md5" are not matched',
    ]);
  });

  it('leaves out what an export allows', async () => {
    const text = 'IndicatorValue,Action\nevil.example,Block\nours.example,Allowed';
    expect((await read(text)).values).toEqual(['evil.example']);
  });

  it('finds a header in a comment', async () => {
    const text = `# Bad URLs\n# id,url,url_status,site_link\n"1","http://evil.example/a,b","online","https://blog.example/1"`;
    expect(await read(text)).toMatchObject({ values: ['http://evil.example/a,b'], errors: [] });
  });

  it('with no header, takes the one indicator of each row and guesses no other', async () => {
    const { values, errors } = await read(
      '2026-03-14,http://evil.example/a,malware\n2026-03-15,evil.example,abuse.example\n',
    );
    expect([values, errors]).toEqual([['http://evil.example/a'], [expect.stringMatching(/^2: /)]]);
  });

  it('is refused where a quote never closes', async () => {
    const text = 'indicator,note\none.example,"open\ntwo.example,fine';
    await expect(read(text)).rejects.toThrow('Line 2: a quote opens here and never closes');
  });
});

it.each([
  ['PK\x03\x04\0\0\0', /binary file/],
  ['{"type": "bundle"}', /must be CSV or text/],
  ['\n'.repeat(limits.indicatorListLines + 1), /2000000 lines at most/],
])('refuses a whole file that is no list (%#)', async (text, reason) => {
  await expect(read(text)).rejects.toThrow(reason);
});

it('reads a million lines and lets other work run meanwhile, and refuses one more', async () => {
  const count = limits.indicatorsPerList;
  const lines = Array.from({ length: count + 1 }, (_, n) => `h${n}.example\n`);
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  await expect(surveyList(Buffer.from(lines.join('')))).rejects.toThrow(
    `${count} indicators at most`,
  );
  const reading = await surveyList(Buffer.from(lines.slice(1).join('')));
  clearInterval(timer);
  expect(reading).toMatchObject({ indicatorCount: count, errorCount: 0 });
  expect(turns).toBeGreaterThan(500);
}, 240_000);

describe('any list', () => {
  const seeded = { seed: 7, numRuns: 300 };
  const label = fc.stringMatching(/^[a-z][a-z0-9]{0,8}$/);
  const value = fc.oneof(
    fc.tuple(fc.nat(255), fc.nat(255)).map(([a, b]) => `198.51.${a}.${b}`),
    label.map((name) => `${name}.example`),
    fc.tuple(label, label).map(([host, path]) => `https://${host}.example/${path}?a=1`),
    fc.stringMatching(/^[1-9a-f]{32}$/),
  );
  const note = fc.string({ unit: fc.constantFrom(...'aé ,;"|\t\n#') });
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const defanged = (text) => text.replace('http', 'hxxp').replaceAll('.', '[.]');
  const encode = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(text, 'latin1'),
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  );
  const style = fc.record({
    encode,
    end: fc.constantFrom('\n', '\r\n', '\r'),
    delimiter: fc.constantFrom(',', ';', '\t', '|', undefined),
    disguise: fc.constantFrom(String, defanged),
  });

  it('gives back its values, however it was saved', async () => {
    const rows = fc.array(fc.tuple(value, note), { minLength: 1, maxLength: 30 });
    const property = fc.asyncProperty(rows, style, async (given, how) => {
      const lines = given.map(([text, remark]) =>
        how.delimiter
          ? [quoted(remark), how.disguise(text)].join(how.delimiter)
          : `${how.disguise(text)} #${remark.replaceAll('\n', '')}`,
      );
      const first = how.delimiter ? `note${how.delimiter}indicator` : '# Café';
      const found = await read(how.encode([first, ...lines].join(how.end)));
      expect(found).toMatchObject({ values: given.map(([text]) => text), errors: [] });
    });
    await fc.assert(property, seeded);
  });

  it('numbers its lines rightly wherever a slice of it ends', async () => {
    const property = fc.asyncProperty(
      fc.integer({ min: 16_300, max: 16_400 }),
      style,
      async (length, { end }) => {
        const { errors } = await read(
          [`#${'x'.repeat(length)}`, ...Array(60).fill(''), '?'].join(end),
        );
        expect(errors).toEqual([expect.stringMatching(/^62: /)]);
      },
    );
    await fc.assert(property, seeded);
  });

  it('stores what its preview counted, or is refused with a reason', async () => {
    const piece = fc.oneof(value, note, fc.constantFrom('\n', ',', 'ip', 'type', 'value', '"'));
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 40 }), async (pieces) => {
      const found = await read(pieces.join('')).catch((error) => error);
      if (found instanceof Error) expect(found.message).toMatch(/never closes/);
      else expect(new Set(found.values).size).toBe(found.indicatorCount);
    });
    await fc.assert(property, seeded);
  });
});
