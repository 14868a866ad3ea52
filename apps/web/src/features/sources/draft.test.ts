import { sourceSettingsSchema } from '@guardianx/contracts';
import { checkDraft, draftOf, intervalSeconds, newDraft, settingsOf } from './draft';

const state = { id: '1', connectionId: '1', active: true, status: 'connected', activity: {} };
const common = {
  name: 'a',
  sourceType: 'b',
  timezone: 'Europe/Berlin',
  header: 'x\ty',
  extractors: ['(?<a>.)'],
};

test.each([
  { type: 'otlp', silentAfterSeconds: null },
  {
    type: 'syslog',
    port: 6514,
    protocol: 'tls',
    allowedSenders: ['10.0.0.0/8', '::1'],
    certificate: 'C',
    clientCa: 'A',
  },
  {
    type: 'office365',
    url: 'https://example.com',
    polling: true,
    pollingInterval: 7500,
    drains: true,
    authHeader: 'X-Key',
    recordsField: 'r',
    cursorField: 'c',
    cursorParameter: 'p',
    sinceParameter: 's',
  },
])('saving a $type source unchanged keeps every setting, and sends no secret', (own) => {
  const settings = sourceSettingsSchema.parse({ ...common, ...own });
  const source = { ...settings, ...state };
  expect(checkDraft(draftOf(source), source.extractors).data).toEqual(settings);
  expect(settingsOf(source)).toEqual(settings);
});

test('a token is removed by sending an empty one', () => {
  const draft = { ...newDraft, url: 'https://example.com', authToken: 'x', removeToken: true };
  expect(checkDraft(draft).data.authToken).toBe('');
});

test.each([
  ['90', 90],
  ['50000', 50_000],
  ['1e2', 100],
  ['2', 5],
  ['-1', 5],
  ['', 60],
  ['soon', 60],
])('the interval "%s" is %d seconds', (text, seconds) =>
  expect(intervalSeconds(text)).toBe(seconds),
);
