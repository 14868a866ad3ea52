#!/usr/bin/env node
import { existsSync } from 'node:fs';

const bundle = new URL('../dist/cli/main.js', import.meta.url);

if (existsSync(bundle)) {
  process.setSourceMapsEnabled(true);
  await import(bundle.href);
} else {
  console.error('GuardianX is not built yet. Run `npm start`, or `npm ci && npm run build`.');
  process.exitCode = 1;
}
