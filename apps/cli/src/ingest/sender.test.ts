import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { Sender } from './sender';
import { findTarget } from '../target/target';

const receipt = { accepted: 1, rejected: [] };
const batch = { source: 'test', logs: ['a'] };
const answer = (status, body, headers) => (response) =>
  response.writeHead(status, headers).end(JSON.stringify(body));
const hangUp = (response) => response.destroy();

let server;
afterEach(() => server?.close());

/** A sender whose server gives these answers in turn. */
async function senderFacing(...answers) {
  const [requests, waits] = [[], []];
  server = createServer(async (request, response) => {
    const body = JSON.parse(gunzipSync(await buffer(request)));
    requests.push({ body, key: request.headers['idempotency-key'] });
    answers.shift()(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const target = await findTarget({ url, token: 'gx_test', dataDir: 'unused' });
  return { sender: new Sender(target, (_reason, ms) => waits.push(ms)), requests, waits };
}

test('sends a batch again under the same key, and the next under a new one', async () => {
  const { sender, requests, waits } = await senderFacing(
    answer(503, { success: false, message: 'Busy' }, { 'retry-after': '1' }),
    hangUp,
    answer(202, receipt),
    answer(202, receipt),
  );
  expect(await sender.send(batch)).toEqual(receipt);
  await sender.send(batch);
  const [first] = requests;
  expect(first.body).toEqual(batch);
  expect(requests.map(({ key }) => key === first.key)).toEqual([true, true, true, false]);
  expect(waits).toEqual([1000, 1000]);
});

test.each([
  ['answered 401: Bad key', answer(401, { success: false, message: 'Bad key' })],
  ['not an answer that GuardianX gives', answer(200, '<html>')],
  ['it has moved to /elsewhere', answer(307, {}, { location: '/elsewhere' })],
  ['Gave up waiting', answer(429, {}, { 'retry-after': '3600' })],
  ['Is GuardianX running there?', hangUp],
])('stops at once with "%s"', async (message, only) => {
  const { sender, requests } = await senderFacing(only);
  await expect(sender.send(batch)).rejects.toThrow(message);
  expect(requests).toHaveLength(1);
});

test("never signs with the local secret for an address that isn't the folder's own", async () => {
  const options = { url: 'https://guardianx.example.com', dataDir: 'unused' };
  await expect(findTarget(options)).rejects.toThrow('needs an API key');
});
