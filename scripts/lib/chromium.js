import { delimiter, resolve } from 'node:path';
import { run, step, tool } from './commands.js';
import { installPackages } from './debian.js';

const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/**
 * Ubuntu ships a `chromium-browser` that only asks for a snap, so each one is tried.
 * @param {string} path
 */
const works = async (path) => (await run(path, ['--version'], { quiet: true })).ok;

async function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  for (const path of names.flatMap((name) => folders.map((folder) => resolve(folder, name)))) {
    if (await works(path)) return path;
  }
  const playwrights = (await import('@playwright/test')).chromium.executablePath();
  return (await works(playwrights)) ? playwrights : undefined;
}

async function installDebians() {
  await installPackages("Installing Debian's Chromium", ['chromium', 'fonts-liberation']);
  return findChromium();
}

async function installPlaywrights() {
  const install = ['install', '--no-shell', 'chromium'];
  await step("Installing Playwright's Chromium", tool('playwright'), install);
  return findChromium();
}

/** The path of a Chromium, installed if need be. Undefined when there is none to be had. */
export async function ensureChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  return (await findChromium()) ?? (await installDebians()) ?? (await installPlaywrights());
}
