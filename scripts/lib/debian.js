import { run, step } from './commands.js';

/**
 * Installs Debian packages where that needs no password, and says whether it did.
 * @param {string} title
 * @param {string[]} packages
 */
export async function installPackages(title, packages) {
  if (process.getuid?.() !== 0) return false;
  if (!(await run('apt-get', ['--version'], { quiet: true })).ok) return false;
  // One unreachable source fails the update, but need not fail the install.
  await step('Updating the package lists', 'apt-get', ['update']);
  const install = ['install', '--yes', '--no-install-recommends', ...packages];
  return step(title, 'apt-get', install, { DEBIAN_FRONTEND: 'noninteractive' });
}
