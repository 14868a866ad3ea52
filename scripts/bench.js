import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureChromium } from './lib/chromium.js';
import { root } from './lib/commands.js';
import { install, setUp } from './lib/set-up.js';

const needsNoServers =
  process.argv.some((arg) => /^--(parsers|nab)(=|$)/.test(arg)) &&
  !process.argv.some((arg) =>
    /^--(detection|pipeline|latency|growth|idle|indicators|series|storm|search|scale)/.test(arg),
  );
const ready = needsNoServers ? install() : setUp();
if (!(await ready)) process.exit(1);

if (process.argv.length === 2 || process.argv.includes('--latency'))
  process.env.CHROMIUM_PATH = (await ensureChromium()) ?? '';

const { build } = await import('esbuild');
const outfile = join(root, 'dist', 'bench', 'main.js');
await build({
  entryPoints: [join(root, 'apps/e2e/src/bench/main.ts')],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
await import(pathToFileURL(outfile).href);
