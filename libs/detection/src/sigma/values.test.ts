import fc from 'fast-check';
import { parsed, ruleWith, selectorFrom, verdict } from './testing';

const lists = { admins: ['root', 'adm-*'], none: [], nets: ['10.0.0.0/8'], dotted: ['a.b'] };
const matches = (search, record) => verdict(selectorFrom(ruleWith(search), lists), parsed(record));
const base64 = (text, encoding = 'utf8') => Buffer.from(text, encoding).toString('base64');
const raw = String.raw;

// A search, the values of `f` that match it, and some that do not.
test.each([
  ['f: Abc', ['aBC', ['x', 'abc']], ['abcd', ' abc', undefined]],
  ['f: [a, b]', ['b'], ['ab']],
  ['f: a?c*', ['abc', 'a\nc\nd', 'a😀c'], ['ac', 'xabc']],
  ["f: '*'", ['', 'a', 0], [undefined, null]],
  [raw`f: 'a\*\?'`, ['a*?'], ['abc', raw`a\b\c`]],
  [raw`f: 'a\\*'`, [raw`a\b`], ['a*']],
  [raw`f: 'a\\\*'`, [raw`a\*`], [raw`a\b`]],
  [raw`f: '\\\a\b\\c\\\\'`, [raw`\\a\b\c\\`], [raw`\a\b\c\\`]],
  ["f: 'a.b[c]%_'", ['a.b[c]%_'], ['axb[c]%_', 'a.b[c]xx']],
  ['f: ΟΔΟΣ', ['οδος', 'οδοσ'], ['οδο']],
  ['f: null', [undefined, null, []], ['', 'null', 0, false, { a: 1 }]],
  ["f: 'null'", ['NULL'], [undefined, null]],
  ["f: ''", [''], [undefined, null, ' ', 0]],
  ["f: ['', null]", ['', null], ['a']],
  ['f: 7', [7, '7'], ['007', 70, '0x7']],
  ['f: 007', ['007', 7], ['7']],
  ['f: 0x10', ['0X10', 16], ['10']],
  ['f: 1e5', ['1E5', 100000], ['1']],
  ['f: 9007199254740993', ['9007199254740993'], ['9007199254740992']],
  ['f: true', [true, 'True'], ['yes', 1]],
  ['f: no', ['No'], [false]],
  ['f: 2026-03-14', ['2026-03-14'], ['2026-03-14T00:00:00.000Z']],
  ['f|contains: 44', [1443], [43]],
  [raw`f|contains: 'a\'`, [raw`xa\y`], ['xa*']],
  [raw`f|startswith: 'a\*'`, ['a*b'], ['ab']],
  ['f|endswith: a*b', ['xa-b'], ['a-bx']],
  ['f|contains|all: [a, b]', ['ba', ['a', 'b']], ['a']],
  ['f|all|contains: [a, b]', ['ba'], ['b']],
  ['f|cased: Ab*', ['Abc'], ['abc']],
  ['f|contains|cased: Ab', ['xAb'], ['xab']],
  ['f|neq: [a, b]', ['c', undefined], ['A', 'b']],
  ['f|contains|neq: a', ['b'], ['bab']],
  ['f|exists: true', ['', null, 0, false, { a: 1 }, []], [undefined]],
  ['f|exists: false', [undefined], ['', null]],
  ["f|windash: 'x -a /b'", ['x /a -b', 'x –a ―b', 'x —a —b'], ['x +a /b']],
  ["f|windash: 'x-y –a'", ['x-y -a'], ['x/y -a']],
  ["f|windash|contains|all: [' -a', ' -b']", ['x /b -a'], ['x /a']],
  [`f|windash: '${' -a'.repeat(40)}'`, [' /a –a'.repeat(20)], [' /a']],
  ['f|base64: é!', [base64('é!')], ['é!']],
  [raw`f|base64|contains: 'a\*'`, [`x${base64('a*')}`], [base64('ab')]],
  ['f|utf16le|base64: é!', [base64('é!', 'utf16le')], [base64('é!')]],
  ['f|utf16be|base64: ab', [base64('\0a\0b')], [base64('a\0b\0')]],
  ['f|utf16|base64: ab', [base64('\uFEFFab', 'utf16le')], [base64('ab', 'utf16le')]],
  ['f|wide|contains: ab', ['xa\0b\0'], ['ab']],
  ["f|windash|base64: 'a -b'", [base64('a /b'), base64('a –b')], [base64('a +b')]],
  ['f|base64offset|contains|all: [first, second]', [base64('a first b second')], [base64('first')]],
  [raw`f|re: 'a\d+\\'`, ['xa12\\y'], ['A12\\']],
  ["f|re|i: '^ab$'", ['AB'], ['x\nab']],
  ["f|re: '(?i)ab|^$'", ['AB', ''], ['a', undefined]],
  ["f|re: '(ab$|cd$)'", ['ab\n', 'cd\n'], ['ab\n\n', 'ab\nx']],
  [raw`f|re: 'a[$]|b\$'`, ['a$', 'b$'], ['a', 'b\n']],
  [raw`f|windash|endswith: ' -\?'`, ['x /?', 'x -?'], ['x /a']],
  ['f|hour: 0', ['2026-03-14T00:10:00Z'], ['2026-03-14']],
  ['f|month: 3', ['2026-03-14'], ['2026-02-30T10:00:00Z', '2026-03-32']],
  ["f|re|m: '^ab$'", ['x\nab\ny'], ['xab']],
  ["f|re|s|i: 'a.b'", ['A\nb'], ['ab']],
  ["f|re: 'a.b'", ['a-b'], ['a\nb']],
  [raw`f|re: 'a\s+b'`, ['a\vb', 'a \t\r\n\fb'], ['ab', 'asb']],
  [raw`f|re|i: 'a\Sb'`, ['A-b'], ['a\vb', 'a b']],
  [raw`f|re: 'a[]\s-x]b'`, ['a\vb', 'a]b', 'a-b', 'axb'], ['acb']],
  [raw`f|re: 'a[^\s[:digit:]][\S]'`, ['abc'], ['a\vc', 'a1c', 'ab\v']],
  [raw`f|re: '\\s\[\s\Q\s\E[\\s]'`, ['\\s[\v\\ss'], ['\\s[\v\\s\v']],
  ["f|re: '(a+)+$'", ['aa'], [`${'a'.repeat(5000)}!`]],
  [
    'f|cidr: [10.0.0.0/9, "fe80::/10"]',
    ['10.127.0.1', '::ffff:10.0.0.1', 'FE80::1'],
    ['10.128.0.1', '10'],
  ],
  ['f|cidr: 10.0.0.1', ['10.0.0.1'], ['10.0.0.10']],
  ['f|lt: 10', [9, '9.5', '0x9', -1], [10, '', 'a', undefined]],
  ['f|lte: 10', [10], ['11']],
  ['f|gt: 9', ['10'], [9, true]],
  ['f|gte: 1.5', [1.5], [1]],
  ['f|minute: 05', ['2026-03-14 09:05:00'], ['2026-03-14 05:00:05', 5]],
  ['f|hour: 23', ['2026-03-14T23:00:00-05:00'], ['2026-03-14T18:00:00-05:00']],
  ['f|hour|gte: 22', ['2026-03-14T23:00:00Z'], ['2026-03-14T21:59:59Z']],
  ['f|day: 14', ['2026-03-14'], ['2026-03-15']],
  ['f|week: 1', ['2025-12-29', '2026-01-04'], ['2026-01-05', '2027-01-01']],
  ['f|month: [3, 4]', ['2026-03-14'], ['2026-02-14', '2026-13-01']],
  ['f|year: 2026', ['2026-03-14'], ['2025-03-14']],
  ['f|fieldref: other', ['MIRA'], ['other', undefined]],
  ['f|fieldref: absent', [], ['absent', undefined]],
  ['f|fieldref|cased: other', ['Mira'], ['mira']],
  ['f|fieldref|startswith: other', ['mira2'], ['2mira']],
  ['f|fieldref|endswith: other', ['2mira'], ['mira2']],
  ['f|fieldref|contains: other', ['2mira2'], ['mir']],
  ['f|fieldref|neq: other', ['omar'], ['mira']],
  ["f: '%admins%'", ['%admins%'], ['root']],
  ["f|expand: '%admins%'", ['root', 'adm-2'], ['%admins%']],
  [raw`f|contains|expand: '\%a\\%admins%'`, [raw`x%a\root!`], ['root']],
  ["f|expand: '%none%'", [], ['', 'a']],
  ["f|cidr|expand: '%nets%'", ['10.1.1.1'], ['11.1.1.1']],
  ["f|re|expand: '^%dotted%$'", ['a.b'], ['axb']],
])('%s', (item, hits, misses) => {
  const verdicts = [...hits, ...misses].map((f) => matches(`{ ${item} }`, { f, other: 'Mira' }));
  expect(verdicts).toEqual([...hits.map(() => true), ...misses.map(() => false)]);
});

test.each([
  ['{ a: 1, b: 2 }', { a: 1, b: 3 }, false],
  ['[{ a: 1, b: 2 }, { c: 3 }]', { c: 3 }, true],
  ['[EVIL, other]', 'an evil line', true],
  ['evil*line', 'an evil long line here', true],
  ['[4625]', { deep: { code: 4625 } }, true],
  [raw`['C:\temp "x"']`, { path: raw`run C:\Temp "x"` }, true],
  ['[é]', raw`{"name": "\u00e9"}`, true],
  ["{ '|all': [one, two] }", { a: 'one', b: 'two' }, true],
  ["{ '|all': [one, two] }", { a: 'one' }, false],
  ["{ '|startswith': one }", { a: 'one more', b: 'x' }, true],
  ["{ '|startswith': more }", { a: 'one more' }, false],
  ["{ '|re': '^one$' }", { a: 'one' }, true],
  ['{ a.b|exists: true }', { a: [{ b: null }] }, true],
  ['{ a.b|exists: true }', { b: null, a: {} }, false],
  ['{ status: 200, id: x, source: y }', { status: 200, id: 'x', source: 'y' }, true],
  ['{ status|exists: true }', { a: 1 }, false],
  ['{ source: test, message: hello }', { message: 'hello' }, true],
  ['{ constructor|exists: true }', { a: 1 }, false],
])('%s on %j is %s', (search, record, expected) => {
  expect(matches(search, record)).toBe(expected);
});

const options = { seed: 5, numRuns: 1000 };
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });

test('wildcards and escapes mean what a regex written from them means', () => {
  const written = textOf('a', 'B', '*', '?', '\\', '.');
  const property = fc.property(written, textOf('A', 'b', '*', '?', '\\', '.'), (pattern, f) => {
    let source = '';
    for (let at = 0; at < pattern.length; at++) {
      const isEscape = pattern[at] === '\\' && '*?\\'.includes(pattern[at + 1] ?? 'x');
      const unit = pattern[isEscape ? ++at : at];
      const wildcard = isEscape ? undefined : { '*': '.*', '?': '.' }[unit];
      source += wildcard ?? (/\w/.test(unit) ? unit : `\\${unit}`);
    }
    for (const [modifier, regex] of [
      ['', `^${source}$`],
      ['|contains', source],
      ['|endswith', `${source}$`],
    ]) {
      expect(matches(`{ f${modifier}: '${pattern}' }`, { f })).toBe(new RegExp(regex, 'i').test(f));
    }
  });
  fc.assert(property, options);
});

test('base64offset finds a text wherever it stands in what was encoded', () => {
  const text = textOf('a', 'é', ' ', '€');
  const property = fc.property(text, text, text, fc.boolean(), (before, middle, after, isWide) => {
    const f = base64(`${before}ab${middle}${after}`, isWide ? 'utf16le' : 'utf8');
    return (
      matches(`{ f${isWide ? '|wide' : ''}|base64offset|contains: 'ab${middle}' }`, { f }) === true
    );
  });
  fc.assert(property, { ...options, numRuns: 300 });
});

test('a match is explained by the values that made it, under names that can be read again', () => {
  const selector = selectorFrom(`title: T
logsource: {}
detection:
  a: [{ tags|contains: bad }, { user: mira, absent: x }]
  words: [evil]
  safe: { user: root }
  condition: a and words and not safe`);
  const event = parsed({
    tags: ['ok', 'too bad'],
    user: 'mira',
    path: `evil${'x'.repeat(3000)}`,
    message: 'm',
  });
  expect(selector.explain(event)).toEqual([
    { field: 'tags', value: 'too bad' },
    { field: 'path', value: `evil${'x'.repeat(1996)}` },
  ]);
  expect(selector.reader('tags')(event)).toEqual(['ok', 'too bad']);
});

const [isNull, isEmpty, exists] = ['f: null', "f: ''", 'f|exists: true'];

test.each([
  ['a=1 f="" c=3', [isEmpty, exists]],
  ['a=1 c=3 f=', [isNull, isEmpty, exists]],
  ['a=1 of= msg="set f= now" c=3', [isNull]],
  ['CEF:0|Acme|Gate|1|2|Passed|5|f= src=192.0.2.1', [isNull, isEmpty, exists]],
  ['LEEF:1.0|Acme|Gate|1|2|g=1\tf=\th=2', [isNull, isEmpty, exists]],
  ['<14>Mar 14 09:00:00 web app[1]: {"f":null,"g":1}', [isNull, exists]],
  ['<14>Mar 14 09:00:00 web app[1]: {"f":{"a":1},"g":1}', [exists]],
])('in %s, a field with no value meets %j', (log, expected) => {
  expect(
    [isNull, isEmpty, exists].filter((search) => matches(`{ ${search} }`, log) === true),
  ).toEqual(expected);
});

test('a flat Windows record may name its provider as Sigma does, and need have no Keywords', () => {
  const record = { EventID: 7045, Channel: 'System', Provider_Name: 'Service Control Manager' };
  const search = '{ Provider_Name: Service Control Manager, Keywords|exists: false }';
  const selector = selectorFrom(ruleWith(search, { product: 'windows', service: 'system' }));
  expect(verdict(selector, parsed(record))).toBe(true);
});
