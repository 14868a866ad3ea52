import { parse } from '../../testing';

const time = '[14/Mar/2026:10:26:53 +0100]';
const common = `192.0.2.4 - mira ${time} "GET /a?b=c HTTP/1.1" 404 512`;
const combined = String.raw`${common} "https://example.com/" "curl \"8\""`;

test.each([
  [common, {}],
  [
    combined,
    { 'http.request.referrer': 'https://example.com/', 'user_agent.original': 'curl "8"' },
  ],
  [`shop.example:443 ${combined}`, { 'url.domain': 'shop.example', 'destination.port': 443 }],
  [`${combined} "203.0.113.9, 10.0.0.1"`, { 'network.forwarded_ip': '203.0.113.9' }],
  [`203.0.113.9, ${combined}`, { 'network.forwarded_ip': '203.0.113.9' }],
  [`<190>Jan  1 00:00:00 web nginx: ${combined}`, { 'host.name': 'web' }],
])('reads %s', (line, more) => {
  expect(parse(line)).toMatchObject({
    format: 'access-log',
    timestamp: '2026-03-14T09:26:53.000Z',
    severity: 'low',
    details: { ip: '192.0.2.4', user: 'mira' },
    fields: {
      'http.request.method': 'GET',
      'url.path': '/a',
      'url.query': 'b=c',
      'http.response.status_code': 404,
      'http.response.body.bytes': 512,
      'event.outcome': 'failure',
      ...more,
    },
  });
});

test('reads a request that is not HTTP', () => {
  const { fields } = parse(String.raw`::1 - - ${time} "\x16\x03" 400 - "-" "-"`);
  expect(fields).toMatchObject({ 'source.ip': '::1', 'http.response.status_code': 400 });
  expect(Object.keys(fields).filter((name) => /^(url|user)/.test(name))).toEqual([]);
});

test('does not let a user name forge the address or the status', () => {
  const user = String.raw`203.0.113.66 - x ${time} \"GET / HTTP/1.1\" 200 1`;
  const { fields } = parse(`192.0.2.4 - ${user} ${time} "GET /a HTTP/1.1" 401 1`);
  expect(fields).toMatchObject({ 'source.ip': '192.0.2.4', 'http.response.status_code': 401 });
});

test.each([
  '[Sat Mar 14 09:26:53 2026] [error] [client 192.0.2.4] File does not exist: /a',
  '[Sat Mar 14 09:26:53.000123 2026] [core:error] [pid 7:tid 8] (13)Permission denied: [client 192.0.2.4:5012] AH00035',
  '2026/03/14 09:26:53 [error] 7#7: *5 open() failed, client: 192.0.2.4, server: a, request: "GET /a HTTP/1.1"',
])('reads the error %s', (line) => {
  expect(parse(line)).toMatchObject({
    timestamp: '2026-03-14T09:26:53.000Z',
    severity: 'high',
    message: line,
    details: { ip: '192.0.2.4' },
  });
});
