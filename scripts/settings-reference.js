import { buildSync } from 'esbuild';
import { readFileSync, writeFileSync } from 'node:fs';

// Writes the tables of docs/configuration.md from the schemas. Node cannot import TypeScript yet.
const { outputFiles } = buildSync({
  entryPoints: ['libs/platform/src/settings/reference.ts'],
  tsconfig: 'tsconfig.base.json',
  bundle: true,
  format: 'esm',
  platform: 'node',
  write: false,
});
const code = Buffer.from(outputFiles[0]?.contents ?? '').toString('base64');
/** @type {{ withReference: (page: string) => string }} */
const { withReference } = await import(`data:text/javascript;base64,${code}`);

const page = 'docs/configuration.md';
writeFileSync(page, withReference(readFileSync(page, 'utf8')));
