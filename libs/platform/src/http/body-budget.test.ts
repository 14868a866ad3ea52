import { limits, routes } from '@guardianx/contracts';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { defer, lastValueFrom } from 'rxjs';
import { BodyBudget } from './body-budget';
import { readBytes } from './read-body';

const MiB = 1024 * 1024;
const nineMiB = Array(9).fill(Buffer.alloc(MiB));
const fitting = Math.floor(limits.heldBodyBytes / (9 * MiB));

/** A request that has been read, or refused, and keeps its body until it is answered. */
async function arrive(budget, { route = routes.ingest, chunks = nineMiB, headers = {} } = {}) {
  const request = { route, raw: Object.assign(Readable.from(chunks), { headers }) };
  const context = { switchToHttp: () => ({ getRequest: () => request }) };
  let reading, answer;
  const answered = new Promise((resolve) => (answer = resolve));
  const handle = () =>
    defer(() => (reading = readBytes(request, limits.ingestBodyBytes)).then(() => answered));
  const handled = lastValueFrom(budget.intercept(context, { handle })).catch(() => undefined);
  const status = await reading.then(
    () => 202,
    (error) => error.getStatus(),
  );
  return { status, isRead: request.raw.readableEnded, finish: () => (answer(), handled) };
}

async function filled() {
  const budget = new BodyBudget();
  const held = [];
  for (let count = 0; count < fitting; count++) held.push(await arrive(budget));
  expect(held.map(({ status }) => status)).toEqual(Array(fitting).fill(202));
  return { budget, held };
}

it('refuses logs past the budget, reads them to their end, and has room again after an answer', async () => {
  const { budget, held } = await filled();
  expect(await arrive(budget)).toMatchObject({ status: 429, isRead: true });
  await held[0].finish();
  expect((await arrive(budget)).status).toBe(202);
  expect((await arrive(budget)).status).toBe(429);
});

it('counts what a body inflates to', async () => {
  const { budget } = await filled();
  const chunks = [gzipSync(Buffer.concat(nineMiB))];
  const headers = { 'content-encoding': 'gzip' };
  expect((await arrive(budget, { route: routes.elasticBulk, chunks, headers })).status).toBe(429);
});

it('refuses no other route', async () => {
  const { budget } = await filled();
  expect((await arrive(budget, { route: routes.createRule })).status).toBe(202);
});

it('lets as many as fit through a crowd that arrives all at once', async () => {
  const budget = new BodyBudget();
  const crowd = await Promise.all(Array.from({ length: 40 }, () => arrive(budget)));
  expect(crowd.filter(({ status }) => status === 202)).toHaveLength(fitting);
});
