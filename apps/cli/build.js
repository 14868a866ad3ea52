import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { cp, readFile, rm } from 'node:fs/promises';

const outdir = 'dist/cli';

/** esbuild emits no decorator metadata, and without it Nest silently injects nothing. */
const decoratorMetadata = {
  name: 'decorator-metadata',
  /** @param {import('esbuild').PluginBuild} bundler */
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      if (!/^\s*@[A-Z]/m.test(await readFile(path, 'utf8'))) return undefined;
      const { code } = await transformFile(path, {
        sourceMaps: 'inline',
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true },
        },
      });
      return { contents: code, loader: 'js' };
    });
  },
};

await rm(outdir, { recursive: true, force: true });
await build({
  entryPoints: {
    main: 'apps/cli/src/main.ts',
    'rules-worker': 'apps/correlation/src/files/rules.worker.ts',
    'search-worker': 'apps/ingestion/src/search/search.worker.ts',
    'anomaly-worker': 'apps/anomaly/src/threads/anomaly.worker.ts',
  },
  outdir,
  tsconfig: 'tsconfig.base.json',
  bundle: true,
  // Each command loads only its own code: `parse` never pays for Nest.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
  sourcemap: true,
  // Every process keeps the maps in memory, and a stack trace needs only the places.
  sourcesContent: false,
  plugins: [decoratorMetadata],
});
await cp('libs/detection/rules', `${outdir}/rules`, { recursive: true });
await cp('apps/response/playbooks', `${outdir}/playbooks`, { recursive: true });
await cp('apps/gateway/site.yml', `${outdir}/site.yml`);
await cp('apps/audit/frameworks', `${outdir}/frameworks`, { recursive: true });
