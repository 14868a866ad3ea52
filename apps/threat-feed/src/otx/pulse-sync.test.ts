import { IntegrationError } from '@guardianx/collection';
import { PulseSync } from './pulse-sync';

const [day, pass] = [86_400_000, { link: 'page-9' }];

/** Goes on with a read that began some time ago, and whose next page fails. */
async function resume(ageMs, status) {
  const links = [];
  const api = {
    async *pages(link) {
      links.push(link);
      if (link === pass.link) throw new IntegrationError('network', 'failed', { status });
      yield { results: [], link };
    },
  };
  const sync = {
    cursor: { v: 1, historyDays: 90, since: 5, pass: { ...pass, startedAt: Date.now() - ageMs } },
    saveCursor: (cursor) => (sync.cursor = cursor),
    skipOnce() {},
  };
  await expect(new PulseSync(api, {}, 90, sync).readChanged()).rejects.toThrow('failed');
  return { links, cursor: sync.cursor };
}

it('reads new pulses while an old read is stuck, and keeps its place', async () => {
  expect(await resume(day, 504)).toMatchObject({
    links: [expect.stringMatching(/^subscribed/), pass.link],
    cursor: { since: 5, pass },
  });
});

it('starts a read again when its page is no more', async () => {
  expect((await resume(0, 404)).cursor).toEqual({ v: 1, historyDays: 90, since: 5 });
});
