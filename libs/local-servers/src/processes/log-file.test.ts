import { removeFolder, temporaryFolder } from '@guardianx/testing';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LogFile } from './log-file';

it('keeps the newest lines in two files of bounded size', async () => {
  const folder = await temporaryFolder();
  const log = new LogFile(join(folder, 'a.log'), 4);
  for (let line = 1; line <= 7; line++) log.append(`${line}\n`);

  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
  await removeFolder(folder);
  expect(Object.fromEntries(files)).toEqual({ 'a.log': '7\n', 'a.log.1': '5\n6\n' });
});
