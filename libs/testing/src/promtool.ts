import { cached, run } from '@guardianx/local-servers';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Debian's build, since conda-forge's has only the server. Unpacked, so that no service is started. */
export async function installPromtool(): Promise<string> {
  const folder = await cached('promtool-debian', { note: () => undefined }, async (cwd) => {
    // A fresh image has no package lists. Only root can fetch them, and others have them already.
    await run('apt-get', ['update']).catch(() => undefined);
    // It has had a package of its own since Debian 13.
    await run('apt-get', ['download', 'promtool'], { cwd }).catch(() =>
      run('apt-get', ['download', 'prometheus'], { cwd }),
    );
    for (const name of await readdir(cwd)) {
      await run('dpkg-deb', ['--extract', name, '.'], { cwd });
      await rm(join(cwd, name));
    }
  });
  return join(folder, 'usr', 'bin', 'promtool');
}
