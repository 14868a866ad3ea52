import { root, step, tool } from './commands.js';
import { dependenciesAreCurrent } from './dependencies.js';

function nodeIsRecent() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return true;
  console.error(`GuardianX needs Node.js 20.19 or later, and this is ${process.versions.node}.`);
  console.error('Install a current Node.js and run this again.');
  return false;
}

/** Installs the dependencies unless they are already there. False if that failed. */
export async function install() {
  if (!nodeIsRecent()) return false;
  if (dependenciesAreCurrent(root)) return true;
  // The build tools are needed even where NODE_ENV is production, or within an `npm install -g`.
  return step('Installing dependencies', 'npm', ['ci', '--include=dev', '--global=false']);
}

/** Takes a fresh clone to a built product, doing only what is out of date. False if that failed. */
export async function setUp() {
  return (await install()) && step('Building', tool('nx'), ['run-many', '--target=build']);
}
