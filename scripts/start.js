import { fileURLToPath } from 'node:url';
import { setUp } from './lib/set-up.js';

// When npm is killed outright no signal arrives here, and everything would run on unseen.
if (process.env.npm_lifecycle_event === 'start') {
  const npm = process.ppid;
  setInterval(() => process.ppid === npm || process.kill(process.pid, 'SIGTERM'), 250).unref();
}

if (!(await setUp())) process.exit(1);

// This process becomes `guardianx up`, so that npm's signals reach it directly.
const bin = new URL('../bin/guardianx.js', import.meta.url);
process.argv.splice(1, 1, fileURLToPath(bin), 'up');
await import(bin.href);
