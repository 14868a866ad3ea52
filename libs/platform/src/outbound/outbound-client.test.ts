import { startStandIn } from '@guardianx/testing';
import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { AddressPolicy } from './address-policy';
import { OutboundClient } from './outbound-client';

// Every address here is that of a server that this file has started.

const request = {
  credentials: { authorization: 'Bearer hush' },
  signal: new AbortController().signal,
};
const lenient = () => new OutboundClient(new AddressPolicy(['loopback']));
const redirect = (response, location) => void response.writeHead(302, { location }).end();

const vendors = [];
async function serve(answer) {
  vendors.push(await startStandIn(answer));
  return vendors.at(-1);
}
afterAll(() => vendors.forEach((vendor) => vendor.close()));

it.each(['127.0.0.1', 'localhost', '0x7f.1', '2130706433', '[::ffff:127.0.0.1]'])(
  'never connects to a refused address that is written as %s',
  async (host) => {
    const vendor = await serve(() => ({}));
    let connections = 0;
    vendor.server.on('connection', () => connections++);
    const url = new URL(vendor.url.replace('127.0.0.1', host));
    const client = new OutboundClient(new AddressPolicy([]));

    await expect(client.get(url, request)).rejects.toThrow('is a loopback address');
    url.protocol = 'ws:';
    const opened = async () => once(client.openSocket(url, request, 1024), 'open');
    await expect(opened()).rejects.toThrow('is a loopback address');
    expect(connections).toBe(0);
  },
);

it.each(['127.0.0.1', 'localhost'])('asks the policy again at a redirect to %s', async (host) => {
  const inner = await serve(() => ({}));
  const outer = await serve((_call, response) =>
    redirect(response, inner.url.replace('127.0.0.1', host)),
  );
  const client = new OutboundClient({
    refusalOf: () => (outer.calls.length > 0 ? 'refused' : undefined),
  });
  await expect(client.get(new URL(outer.url), request)).rejects.toThrow('refused');
  expect([outer.calls.length, inner.calls.length]).toEqual([1, 0]);
});

it('keeps credentials to their own origin', async () => {
  const other = await serve(() => ({}));
  const own = await serve(({ url }, response) =>
    redirect(response, url.pathname === '/' ? '/moved' : other.url),
  );
  await lenient().get(new URL(own.url), request);
  expect([...own.calls, ...other.calls].map(({ headers }) => headers.authorization)).toEqual([
    'Bearer hush',
    'Bearer hush',
    undefined,
  ]);
});

it.each([
  ['/', 'redirects more than 5 times'],
  ['file:///logs', 'redirects to something that is not http'],
])('gives up on a redirect to %s', async (location, reason) => {
  const vendor = await serve((_call, response) => redirect(response, location));
  await expect(lenient().get(new URL(vendor.url), request)).rejects.toThrow(reason);
});

it('caps an answer after decompression', async () => {
  const zipped = gzipSync(Buffer.alloc(8 * 1024 * 1024));
  const vendor = await serve(
    (_call, response) => void response.setHeader('content-encoding', 'gzip').end(zipped),
  );
  const answer = await lenient().get(new URL(vendor.url), request);
  await expect(answer.bytes(1024 * 1024)).rejects.toThrow('sent more than 1 MiB');
});

it('ends an answer that never finishes', async () => {
  const vendor = await serve((_call, response) => void response.write('['));
  const read = async () => (await lenient().get(new URL(vendor.url), request, 300)).bytes(1024);
  await expect(read()).rejects.toThrow('did not finish its answer in time');
});

it('reports a refusal with its Retry-After, and without the query', async () => {
  const vendor = await serve(
    (_call, response) => void response.writeHead(429, { 'retry-after': '7' }).end(),
  );
  await expect(lenient().get(new URL(`${vendor.url}/?key=hush`), request)).rejects.toMatchObject({
    message: `${new URL(vendor.url).host} answered 429`,
    answer: { status: 429, retryAfterMs: 7000 },
  });
});
