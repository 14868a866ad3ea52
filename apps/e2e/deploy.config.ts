import { defineConfig } from '@playwright/test';
import base from './playwright.config';
import type { WorkerOptions } from './src/browser/fixtures';

const everything = process.env.DEPLOY_TESTS === 'all';
/** Sign-in, logs, search, rules, live alerts, incidents, playbooks and audit, on one cluster. */
const essentials = ['api-keys', 'audit', 'break-in', 'correlation', 'rules', 'session'];

export default defineConfig<object, WorkerOptions>({
  ...base,
  testDir: 'src',
  globalSetup: ['../../libs/testing/src/jest/global-setup.ts', './src/deploy/set-up.ts'],
  projects: [
    {
      name: 'cluster',
      use: { deployed: true },
      testMatch: [
        ...(everything ? ['*'] : essentials).map((name) => `browser/${name}.spec.ts`),
        'deploy/replicas.spec.ts',
      ],
    },
    {
      name: 'package',
      testMatch: 'deploy/package.spec.ts',
      grepInvert: everything ? undefined : /@all/,
    },
  ],
});
