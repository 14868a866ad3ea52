import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'src/browser',
  outputDir: '../../test-results',
  tsconfig: '../../tsconfig.base.json',
  globalSetup: '../../libs/testing/src/jest/global-setup.ts',
  globalTeardown: '../../libs/testing/src/jest/global-teardown.ts',
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    // Not UTC, so that a time shown or sent in the wrong zone fails a test.
    timezoneId: 'Asia/Kolkata',
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH,
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
});
