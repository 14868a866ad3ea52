import { removeFolder, temporaryFolder } from '@guardianx/testing';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { dependenciesAreCurrent } from './dependencies.js';

const locked = { '': {}, a: { version: '2' }, native: { version: '2', optional: true } };

it.each([
  ['everything is there', { a: { version: '2' }, native: { version: '2' } }, true],
  ["another platform's package is not", { a: { version: '2' } }, true],
  ['a version has changed', { a: { version: '1' } }, false],
  ['a package is new', {}, false],
  ['the install did not finish', undefined, false],
])('knows whether to install when %s', async (_case, installed, current) => {
  const folder = await temporaryFolder();
  const write = (file, packages) => writeFile(join(folder, file), JSON.stringify({ packages }));
  await mkdir(join(folder, 'node_modules'));
  await write('package-lock.json', locked);
  if (installed) await write('node_modules/.package-lock.json', installed);

  const answer = dependenciesAreCurrent(folder);
  await removeFolder(folder);
  expect(answer).toBe(current);
});
