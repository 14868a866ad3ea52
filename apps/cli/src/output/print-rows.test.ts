import { Writable } from 'node:stream';
import { printRows } from './print-rows';

const columns = [
  { title: 'User', width: 6, text: (row) => row.user },
  { title: 'Message', text: (row) => row.message },
];
const rows = [
  { user: 'mira', message: 'a\x1b[2J\nb\u202e' },
  { user: 'a-long-name', message: 'c' },
];

async function print(isTTY) {
  let text = '';
  const write = (chunk, _encoding, done) => done(void (text += chunk));
  await printRows([[], rows], columns, Object.assign(new Writable({ write }), { isTTY }));
  return text.split('\n');
}

test('prints JSON Lines to a pipe', async () => {
  expect(await print(false)).toEqual([...rows.map((row) => JSON.stringify(row)), '']);
});

test('prints a table to a terminal, which no text can command', async () => {
  expect(await print(true)).toEqual([
    'USER    MESSAGE',
    String.raw`mira    a\u001b[2J\u000ab\u202e`,
    'a-lon…  c',
    '',
  ]);
});

test('stops reading when its reader has gone, and reports any other failure', async () => {
  const failing = (code) =>
    new Writable({
      write: (_chunk, _encoding, done) => done(Object.assign(new Error(code), { code })),
    });
  let taken = 0;
  function* batches() {
    while (++taken < 9) yield rows;
  }
  await printRows(batches(), columns, failing('EPIPE'));
  expect(taken).toBe(1);
  await expect(printRows([rows], columns, failing('ENOSPC'))).rejects.toThrow('ENOSPC');
});
