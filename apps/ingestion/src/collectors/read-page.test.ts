import { readMessage, readPage } from './read-page';

async function read(answer, hints = {}, link = undefined) {
  const text = typeof answer === 'string' ? answer : JSON.stringify(answer);
  const { logs, next } = await readPage(
    Buffer.from(text),
    link,
    { format: 'json', ...hints },
    () => undefined,
  );
  return { logs: logs.map((log) => log.text), next };
}

const one = ['{"id":1}'];
const logs = [{ id: 1 }];

it.each([
  [logs, one, undefined],
  ['{"id":1}\n{"id":2}\n', ['{"id":1}', '{"id":2}'], undefined],
  [{ id: 1 }, one, undefined],
  ['', [], undefined],
  [{ events: null, request_id: 'r6' }, [], undefined],
  [{ logs, meta: { next_cursor: 'c' } }, one, { token: 'c', parameter: 'cursor' }],
  [{ logs, next: '/logs/5' }, one, { link: '/logs/5' }],
  [{ logs, page: 1, totalPages: 2 }, one, { token: '2', parameter: 'page' }],
  [{ logs, page: 2, totalPages: 2 }, one, undefined],
  [{ logs, pagination: { offset: 5, total: 7 } }, one, { token: '6', parameter: 'offset' }],
  [{ logs, pagination: { offset: 6, total: 7 } }, one, undefined],
  [
    'time,user,ip\n2026-03-14T09:00:00Z,mira,192.0.2.1\n',
    ['2026-03-14T09:00:00Z,mira,192.0.2.1'],
    undefined,
  ],
  [{ logs: null, cursor: 'c' }, [], { token: 'c', parameter: 'cursor' }],
  [
    { value: logs, '@odata.nextLink': 'https://example.com/?p=2' },
    one,
    { link: 'https://example.com/?p=2' },
  ],
  [{ items: logs, nextPageToken: '/a+b=' }, one, { token: '/a+b=', parameter: 'pageToken' }],
  [{ audit_trail: logs, links: { next: '/v1?page=2' } }, one, { link: '/v1?page=2' }],
  [{ data: { events: logs }, cursor: 0 }, one, { token: '0', parameter: 'cursor' }],
  ['{"data": [{"id": 9007199254740993}]}', ['{"id":"9007199254740993"}'], undefined],
])('finds the logs and the next page in %j', async (answer, texts, next) => {
  expect(await read(answer)).toEqual({ logs: texts, next });
});

it("takes a cursor from the last log's own field", async () => {
  expect((await read({ data: logs, has_more: true }, { cursorField: 'id' })).next).toMatchObject({
    token: '1',
  });
});

it.each([
  ['{"events": [{"id": 1}], "cursor": "1"}', true, one],
  ['{"message": "m", "items": [{"id": 1}]}', true, ['{"message": "m", "items": [{"id": 1}]}']],
  ['{"type": "ping"}', true, []],
  ['ping', true, []],
  ['a\nb', true, ['a', 'b']],
  ['Error\n  at main', false, ['Error\n  at main']],
  ['{"id":1}\n{"id":1}', false, [...one, ...one]],
])('finds the logs in the message %j', async (text, linesAreLogs, texts) => {
  const found = await readMessage(text, { format: 'json' }, () => undefined, linesAreLogs);
  expect(found.map((log) => log.text)).toEqual(texts);
});

it('follows a Link header', async () => {
  const header =
    '<https://example.com/?a=1,2>; rel="self", <https://example.com/?after=9>; rel="next"';
  expect((await read(logs, {}, header)).next).toEqual({ link: 'https://example.com/?after=9' });
});

it('names an ambiguity, and takes the settings that end it', async () => {
  const answer = { signins: logs, audits: [], meta: { after: 'x' } };
  await expect(read(answer)).rejects.toThrow('several lists (signins, audits)');
  await expect(read(answer, { recordsField: 'rows' })).rejects.toThrow('no list named "rows"');
  expect(await read(answer, { recordsField: 'signins', cursorField: 'meta.after' })).toEqual({
    logs: one,
    next: { token: 'x', parameter: 'cursor' },
  });
});

it.each([
  ['<!DOCTYPE html>\n<title>Sign in</title>', 'a web page'],
  [{ ok: false, error: 'invalid_auth' }, 'reports an error'],
  [{ errors: [{ code: 7 }] }, 'reports an error'],
  [{ success: false, message: 'Invalid key', code: 401 }, 'reports an error'],
])('does not store %j as logs', (answer, reason) => expect(read(answer)).rejects.toThrow(reason));
