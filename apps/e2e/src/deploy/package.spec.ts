import { routes } from '@guardianx/contracts';
import { removeFolder, startInstance, startRelay, temporaryFolder } from '@guardianx/testing';
import { expect, test } from '@playwright/test';
import { existsSync } from 'node:fs';
import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { failedPasswords, sendLogs, visit } from '../browser/fixtures';
import { copySources, shellEnv } from './image';
import { build } from './set-up';
import { execute } from './tools';

let folder;
test.beforeEach(async () => (folder = await temporaryFolder()));
test.afterEach(() => removeFolder(folder));

const origins = {
  'a tarball': () => build().tarball,
  async 'a git URL'() {
    const cwd = join(folder, 'repository');
    await copySources(cwd);
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    for (const args of [['init'], ['add', '--all'], [...author, 'commit', '--message=Test']])
      await execute('git', args, { cwd });
    return `git+${pathToFileURL(cwd)}`;
  },
};

/** Each installs the package and gives the path of its command. */
const places = {
  async 'in a project'(origin) {
    const cwd = join(folder, 'project');
    await mkdir(cwd);
    await writeFile(join(cwd, 'package.json'), '{}');
    await execute('npm', ['install', '--no-audit', origin], { cwd, env: shellEnv() });
    return join(cwd, 'node_modules/.bin/guardianx');
  },
  async globally(origin) {
    const prefix = join(folder, 'global');
    const args = ['install', '--no-audit', '--global', `--prefix=${prefix}`, origin];
    await execute('npm', args, { cwd: folder, env: shellEnv() });
    return join(prefix, 'bin/guardianx');
  },
};

// The image is made from a tarball too, so the usual run takes only the way that can fail most.
for (const [origin, place, tag] of [
  ['a tarball', 'in a project', '@all'],
  ['a tarball', 'globally', '@all'],
  ['a git URL', 'in a project', '@all'],
  ['a git URL', 'globally', []],
]) {
  test(`installed ${place} from ${origin}, it takes logs and alerts`, { tag }, async ({ page }) => {
    test.setTimeout(900_000);
    const bin = await places[place](await origins[origin]());
    const installed = join(await realpath(bin), '../..');
    for (const licence of ['licenses/mitre-attack.txt', 'dist/web/licenses.md'])
      expect(existsSync(join(installed, licence)), licence).toBe(true);

    const relay = await startRelay();
    const app = await startInstance({ bin, env: relay.env });
    try {
      await sendLogs(app, 'installed', failedPasswords('198.51.100.9', 12));
      await expect.poll(async () => (await app.call(routes.listAlerts)).total).toBeGreaterThan(0);
      await visit(page, app, `${app.url}/search?q=198.51.100.9`);
      await expect(page.getByText('Failed password for root').first()).toBeVisible();
    } finally {
      await app.dispose();
      relay.close();
    }
  });
}
