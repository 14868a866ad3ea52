import { chromium, type Page } from '@playwright/test';
import { ok } from 'node:assert';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../random';
import { guessing } from '../activities';
import type { CleanUp } from '../clean-up';
import { drawActor } from '../company';
import { send } from '../load';
import { latencyRow, machine, row, whole } from '../report';
import { bodyOf, dayMs, makeWorkload } from '../workload';
import { Rig, warmUpFor, type RigSettings } from './rig';

const [seconds, attacks] = [150, 300];
/** In the range that is reserved for benchmarks, and outside the company's part of it. */
const network = '198.19.';

/** When each attacker's address first reached the page, and first stood in its table of alerts. */
interface Sightings {
  received: Record<string, number>;
  shown: Record<string, number>;
}

/** Runs in the page. */
function watchFor(network: string): void {
  const sightings: Sightings = { received: {}, shown: {} };
  const note = (times: Record<string, number>, text: string) => {
    for (const [address] of text.matchAll(/(?:\d{1,3}\.){3}\d{3}/g))
      if (address.startsWith(network)) times[address] ??= Date.now();
  };
  class WatchedSocket extends WebSocket {
    constructor(...args: ConstructorParameters<typeof WebSocket>) {
      super(...args);
      this.addEventListener('message', ({ data }) => {
        if (String(data).includes('"type":"alert"')) note(sightings.received, String(data));
      });
    }
  }
  Object.assign(window, { sightings, WebSocket: WatchedSocket });
  new MutationObserver(() => {
    for (const body of document.querySelectorAll('tbody')) note(sightings.shown, body.innerHTML);
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

async function openAlerts({ app }: Rig, cleanUp: CleanUp): Promise<Page> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
  cleanUp.add(() => browser.close());
  const page = await browser.newPage();
  await page.addInitScript(watchFor, network);
  await page.goto(`${app.url}/log-ingestion?tab=correlation&search=${network}`);
  await page.getByLabel('Email').fill(app.administrator.email);
  await page.getByLabel('Password').fill(app.administrator.password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('banner').waitFor();
  return page;
}

/** By the clock, and not when the last is answered, which would hide a stall. */
async function evenly<T>(items: T[], act: (item: T, dueAt: number) => Promise<void>) {
  const start = Date.now();
  await Promise.all(
    items.map(async (item, at) => {
      const dueAt = start + (at * seconds * 1000) / items.length;
      await sleep(dueAt - Date.now());
      await act(item, dueAt);
    }),
  );
}

/** Finds the top rate, sends at half of it, and times attacks from their request to a real browser. */
export async function measureLatency(settings: RigSettings, cleanUp: CleanUp): Promise<void> {
  const [loadBefore = 0] = loadavg();
  const rig = await Rig.start(settings, cleanUp);
  await rig.take(warmUpFor(settings));
  const topRate =
    settings.events / (await rig.take(makeWorkload(settings, Date.now() - dayMs))).seconds;

  const events = Math.round((topRate / 2) * seconds);
  const { bodies } = makeWorkload({ ...settings, events, seed: 2 }, Date.now());
  const page = await openAlerts(rig, cleanUp);
  const post = (body: Buffer) => send(rig.app.url, rig.apiKey, body);
  const random = new Random(7);
  const sentAt = new Map<string, number>();
  const addresses = Array.from(
    { length: attacks },
    (_, at) => `${network}${Math.floor(at / 100)}.${100 + (at % 100)}`,
  );
  console.error('Sending');
  await Promise.all([
    evenly(bodies, post),
    evenly(addresses, async (ip, dueAt) => {
      // Out of step with the stages' own rhythms.
      const at = dueAt + random.between(0, 500);
      const logs = guessing({ ...drawActor(random), ip }, random, 6).map((it) => it(new Date(at)));
      await sleep(at - Date.now());
      sentAt.set(ip, at);
      await post(bodyOf('servers', logs));
    }),
  ]);
  await sleep(10_000);

  const sightings = await page.evaluate<Sightings>('window.sightings');
  const delays = (times: Record<string, number>) =>
    [...sentAt].map(([ip, at]) => (times[ip] ?? Infinity) - at);
  console.log(`\n${machine(loadBefore)}`);
  console.log(`${whole(topRate / 2)} events a second, half of the top rate, for ${seconds} s\n`);
  console.log(row('From the request to the alert', 'attacks', 'p50 ms', 'p99 ms', 'max ms'));
  console.log(latencyRow(['reaching the page', delays(sightings.received)]));
  console.log(latencyRow(['standing in its table', delays(sightings.shown)]));
  ok(delays(sightings.received).every(Number.isFinite), 'An alert never reached the page');
}
