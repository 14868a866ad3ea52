import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { limits } from '@guardianx/contracts';
import { checkFiles } from './open-file';
import { readRecords } from './read-records';

const folder = mkdtempSync(join(tmpdir(), 'guardianx-input-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(content, encoding = undefined) {
  const file = join(folder, 'sample');
  writeFileSync(file, content);
  const found = { texts: [], lines: [], notes: [] };
  const take = (line, text) => found.notes.push(`${line}: ${text}`);
  try {
    for await (const records of readRecords(file, { encoding, onSkip: take, onDoubt: take })) {
      found.texts.push(...records.map(({ text }) => text));
      found.lines.push(...records.map(({ line }) => line));
    }
  } catch (error) {
    found.error = error.message;
  }
  return found;
}

const logs = ['[Sat Mar 14] Tür offen', '  second line'];
const clean = `${logs.join('\n')}\n`;
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['clean', clean],
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['CR', clean.replaceAll('\n', '\r')],
  ['no final newline', clean.trimEnd()],
  ['blank lines', `\n \n${logs.join('\n\t\n')}\n\n`],
  ['a byte order mark', `\uFEFF${clean}`],
  ['joined files', logs.map((log) => `\uFEFF${log}\n`).join('')],
  ['UTF-16', utf16(`\uFEFF${clean}`)],
  ['UTF-16, big-endian', utf16(`\uFEFF${clean}`).swap16()],
  ['UTF-16 with no mark', utf16(clean)],
  ['UTF-16, big-endian, with no mark', utf16(clean).swap16()],
  ['gzip', gzipSync(clean)],
  ['gzip in two members', Buffer.concat(logs.map((log) => gzipSync(`${log}\n`)))],
  ['gzip of UTF-16', gzipSync(utf16(`\uFEFF${clean}`))],
  ['the hole that a rotation leaves', '\0'.repeat(1_000_000) + clean],
  ['a JSON array of lines', JSON.stringify(logs)],
])('reads lines: %s', async (_name, content) => {
  expect(await read(content)).toMatchObject({ texts: logs, notes: [] });
});

const objects = [{ message: 'a } "b" \\', n: [1, { m: 2 }] }, { message: 'c' }];
const compact = objects.map((object) => JSON.stringify(object));

test.each([
  ['one to a line', compact.join('\n')],
  ['an array', JSON.stringify(objects)],
  ['an indented array', JSON.stringify(objects, null, 2).replaceAll('\n', '\r\n')],
  ['indented objects', objects.map((object) => JSON.stringify(object, null, '\t')).join('\n')],
  ['back to back', compact.join('')],
  ['one to a line, with commas', compact.join(',\n')],
])('reads JSON: %s', async (_name, content) => {
  expect(await read(content)).toMatchObject({ texts: compact, notes: [] });
});

test('does not round the numbers of a JSON array', async () => {
  expect((await read('[ {"id": 9007199254740993} ]')).texts).toEqual(['{"id":9007199254740993}']);
});

test('keeps going after a first line of JSON that is cut short', async () => {
  expect((await read('{"a":1,\n{"b":2}\n')).texts).toEqual(['{"a":1,', '{"b":2}']);
});

test.each(['', '\n\n', '[]'])('says that %j holds no logs', async (content) => {
  expect(await read(content)).toEqual({
    texts: [],
    lines: [],
    notes: ['1: there are no logs to read'],
  });
});

test('does not let a CR split a line', async () => {
  expect((await read('a\rb\nc\n')).texts).toEqual(['a\rb', 'c']);
});

test('reads bytes that are not UTF-8 as Windows-1252, and names the first such line', async () => {
  const latin1 = Buffer.from('a\nTür\nTür\n', 'latin1');
  expect(await read(latin1)).toMatchObject({
    texts: ['a', 'Tür', 'Tür'],
    notes: [expect.stringMatching(/^2: .*Windows-1252/)],
  });
  expect(await read(latin1, 'latin1')).toMatchObject({ texts: ['a', 'Tür', 'Tür'], notes: [] });
});

test('names each log that is too long, and reads the rest', async () => {
  const longest = 'é'.repeat(limits.logBytes / 2);
  expect(await read(`${longest}\r\n${longest}x\n${'y'.repeat(3e6)}\nz`)).toMatchObject({
    lines: [1, 4],
    notes: [expect.stringMatching(/^2: longer/), expect.stringMatching(/^3: longer/)],
  });
  expect(await read(`[\n{"a":"${longest}"},\n{"a" 1},\n{"b":1}]`)).toMatchObject({
    texts: ['{"b":1}'],
    notes: [expect.stringMatching(/^2: longer/), expect.stringMatching(/^3: .*not valid JSON/)],
  });
});

test.each([
  ['binary file', Buffer.from(Array.from({ length: 999 }, (_, n) => (n * 37) % 256)), []],
  ['gzip data ends early', gzipSync(clean).subarray(0, 15), []],
  ['line 2: this JSON record never ends', '[{"a":1},\n{"b":', ['{"a":1}']],
  ['array never ends', '[{"a":1},', ['{"a":1}']],
  ['line 2: expected a JSON object', '[{"a":1}]\noops', ['{"a":1}']],
])('stops with "%s"', async (message, content, texts) => {
  expect(await read(content)).toMatchObject({ error: expect.stringContaining(message), texts });
});

test('names a missing file and a folder before any work', async () => {
  await expect(checkFiles([join(folder, 'gone')])).rejects.toThrow('gone: there is no such file');
  await expect(checkFiles(['-', folder])).rejects.toThrow('this is a folder');
});
