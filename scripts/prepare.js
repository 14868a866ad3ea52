import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)));
const { env } = process;

/**
 * In `npm install -g GIT_URL`, npm up to 11 replaces the package's folder with a link to its
 * temporary clone, installs through the link, and deletes the clone (npm/cli#6984). This puts the
 * folder back. The manifest bundles one dependency, which makes npm unpack the others only
 * afterwards, so that none of them is written while the link is there.
 */
function unlinkTemporaryClone() {
  if (env.npm_config_global !== 'true' || !/_cacache.tmp.git-clone/.test(root)) return;
  const folder = join(env.npm_config_global_prefix ?? '', 'lib', 'node_modules', 'guardianx');
  const isLink = lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || realpathSync(folder) !== root) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

// npm runs this before it packs the project, also for an install from git, and that needs a build.
// It runs it too after installing the project's own dependencies, which must stay just that.
const isPacking = env.npm_command === 'pack' || env.npm_command === 'publish';
const isDependency = realpathSync(env.npm_config_local_prefix ?? root) !== root;

if (isPacking || isDependency) {
  unlinkTemporaryClone();
  const { setUp } = await import('./lib/set-up.js');
  if (!(await setUp())) process.exit(1);
}
