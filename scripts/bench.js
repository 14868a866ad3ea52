import { ensureChromium } from './lib/chromium.js';
import { runProgram } from './lib/program.js';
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

await runProgram('bench');
