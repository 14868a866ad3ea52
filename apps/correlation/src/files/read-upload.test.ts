import { limits } from '@guardianx/contracts';
import { zipSync } from 'fflate';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { readUpload } from './read-upload';

const sigma = (id, title = 'Café') =>
  `title: ${title}\nid: ${id}\nlogsource: { product: linux }\ndetection:\n  words: [a]\n  condition: words\n`;
const read = (bytes) => readUpload({ bytes: Buffer.from(bytes), fileName: 'one.yml' });
const idsIn = async (bytes) => (await read(bytes)).drafts.map(({ id }) => id);

const zip = (files) =>
  zipSync(Object.fromEntries(files.map(([name, text]) => [name, Buffer.from(text)])), { level: 1 });

function tar(files) {
  const archive = pack();
  for (const [name, text] of files) archive.entry({ name: `./${name}` }, text);
  archive.finalize();
  return buffer(archive);
}

describe.each([
  ['zip', zip],
  ['tar', tar],
  ['tar.gz', async (files) => gzipSync(await tar(files), { level: 1 })],
])('a %s', (_kind, archive) => {
  it("gives only the live rules of SigmaHQ's repository", async () => {
    const files = [
      ['sigma-master/.github/workflows/test.yml', 'on: push'],
      ['sigma-master/README.md', '# Sigma'],
      ['sigma-master/deprecated/old.yml', sigma('old')],
      ['sigma-master/rules/linux/a.yml', sigma('a')],
      ['sigma-master/rules-threat-hunting/b.yml', sigma('b')],
      ['sigma-master/tests/thor.yml', 'title: THOR'],
    ];
    expect(await read(await archive(files))).toMatchObject({
      drafts: [{ id: 'b' }, { id: 'a', file: 'sigma-master/rules/linux/a.yml', line: 1 }],
      refused: [],
      skipped: ['sigma-master/deprecated/old.yml', 'sigma-master/tests/thor.yml'],
    });
  });

  it('names each file that it refuses, and reads the rest', async () => {
    const files = [
      ['a.yml', sigma('same')],
      ['b.yml', `${sigma('b')}---\n${sigma('same', 'Other')}`],
      ['c.yml', '#'.repeat(limits.ruleFileBytes + 1)],
      ['d.yml', 'ab\0\0\0'],
      ['e.yml', sigma('e')],
    ];
    expect(await read(await archive(files))).toMatchObject({
      drafts: [{ id: 'same' }, { id: 'b' }, { id: 'e' }],
      refused: [
        { file: 'b.yml', line: 8, reason: 'its id, same, is taken by another rule at a.yml:1' },
        { file: 'c.yml', reason: 'a rule file may hold up to 1 MiB' },
        { file: 'd.yml', reason: expect.stringContaining('UTF-8') },
      ],
    });
  });

  it('is refused past the limit on what it unpacks to', async () => {
    const bomb = await archive([['a.yml', Buffer.alloc(limits.unpackedRuleBytes + 1)]]);
    await expect(read(bomb)).rejects.toMatchObject({
      status: 413,
      message: expect.stringContaining('64 MiB'),
    });
  });

  it('is refused if it ends early', async () => {
    const whole = await archive([['a.yml', sigma('a') + '# note\n'.repeat(999)]]);
    await expect(read(whole.subarray(0, whole.length * 0.6))).rejects.toThrow('cannot be read');
  });
});

it('refuses a tar.gz that inflates without end, though it holds nothing', async () => {
  const zeros = gzipSync(Buffer.alloc(2 ** 24));
  const start = gzipSync(await tar([['a.yml', sigma('a')]]));
  await expect(read(Buffer.concat([start, ...Array(100).fill(zeros)]))).rejects.toThrow('256 MiB');
});

it('refuses a zip whose content is not what was packed', async () => {
  const stored = Buffer.from(zipSync({ 'a.yml': Buffer.from(sigma('a')) }, { level: 0 }));
  stored.write('linuz', stored.indexOf('linux'));
  await expect(read(stored)).rejects.toThrow('a.yml is damaged');
});

it.each([
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with no last line feed', (text) => text.trimEnd()],
  ['with a byte order mark', (text) => `\uFEFF${text}`],
  ['as UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['as Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ['gzipped', (text) => gzipSync(text)],
])('reads a file that was saved %s', async (_how, save) => {
  const clean = await read(sigma('a'));
  expect(clean.drafts[0].definition.name).toBe('Café');
  expect(await read(save(sigma('a')))).toEqual(clean);
});

it('gives a native rule with no id the same one each time', async () => {
  const native = (name) =>
    JSON.stringify({
      name,
      requiredPatterns: [{ fieldName: 'message', operation: 'equals', value: 'a' }],
      detectionLogic: { operator: 'OR' },
    });
  expect(await idsIn(native('My rule'))).toEqual(await idsIn(native('My rule')));
  expect(await idsIn(`[${native('Вход')}, ${native('Выход')}]`)).toHaveLength(2);
});
