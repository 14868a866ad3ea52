import { removeFolder, temporaryFolder } from '@guardianx/testing';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installKafka } from '../kafka/install';
import { installMongodb } from '../mongodb/install';
import { cached } from './cache';

const progress = { note: () => undefined };
let folder;

beforeEach(async () => {
  folder = await temporaryFolder();
  jest.replaceProperty(process, 'env', { PATH: folder, GUARDIANX_CACHE_DIR: join(folder, 'c') });
});

afterEach(async () => {
  jest.restoreAllMocks();
  await removeFolder(folder);
});

const fakeProgram = (name, output) =>
  writeFile(join(folder, name), `#!/bin/sh\necho '${output}'\n`, { mode: 0o755 });

it('installs once, however many ask at the same time', async () => {
  const install = jest.fn((target) => writeFile(join(target, 'whole'), ''));
  const folders = await Promise.all([1, 2, 3].map(() => cached('tool', progress, install)));

  expect(install).toHaveBeenCalledTimes(1);
  expect(new Set(folders).size).toBe(1);
  expect(await readdir(folders[0])).toEqual(['whole']);
});

it('never uses what an interrupted install left', async () => {
  const interrupted = cached('tool', progress, async (target) => {
    await writeFile(join(target, 'half'), '');
    throw new Error('interrupted');
  });
  await expect(interrupted).rejects.toThrow('interrupted');

  const installed = await cached('tool', progress, (to) => writeFile(join(to, 'whole'), ''));
  expect(await readdir(installed)).toEqual(['whole']);
});

it('takes a recent mongod from PATH', async () => {
  await fakeProgram('mongod', 'db version v8.0.4');
  expect(await installMongodb(progress)).toBe(join(folder, 'mongod'));
});

it('says in two lines what to do when mongod is too old and nothing can install one', async () => {
  await fakeProgram('mongod', 'db version v4.4.1');
  await expect(installMongodb(progress)).rejects.toThrow(
    /^Found no MongoDB 7 or later on PATH.*\nInstall micromamba.*MONGODB_URI.*$/,
  );
});

it.each(['1.8', '11'])('does not take Java %s for Kafka', async (version) => {
  await fakeProgram('java', `java.home = /opt/java\njava.specification.version = ${version}`);
  await expect(installKafka(progress)).rejects.toThrow(
    /^Found no Java 17 or later on PATH.*\nInstall micromamba.*KAFKA_BROKERS.*$/,
  );
});
