import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './commands.js';

/**
 * Bundles one of the programs in `apps/e2e/src`, and runs it in this process with its arguments.
 * @param {string} name
 */
export async function runProgram(name) {
  const { build } = await import('esbuild');
  const outfile = join(root, 'dist', name, 'main.js');
  await build({
    entryPoints: [join(root, 'apps/e2e/src', name, 'main.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  await import(pathToFileURL(outfile).href);
}
