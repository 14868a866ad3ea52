import { ensureChromium } from './lib/chromium.js';
import { run, tool } from './lib/commands.js';
import { install } from './lib/set-up.js';

const chromium = (await install()) && (await ensureChromium());
if (!chromium) {
  console.error('These tests need the dependencies and Chromium.');
  process.exit(1);
}

/** `--all` widens the run, and the rest goes to Playwright. */
const given = process.argv.slice(2);
const env = { CHROMIUM_PATH: chromium, DEPLOY_TESTS: given.includes('--all') ? 'all' : '' };
const args = [
  'test',
  '--config=apps/e2e/deploy.config.ts',
  ...given.filter((it) => it !== '--all'),
];
const { ok } = await run(tool('playwright'), args, { env });
process.exitCode = ok ? 0 : 1;
