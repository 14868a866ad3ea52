import { readAuthSettings } from './settings';

it('needs no outside service', () => {
  const { mail, sms, providers } = readAuthSettings({ GUARDIANX_SMTP_URL: '' });
  expect([mail, sms, ...Object.values(providers).map(({ client }) => client)]).toEqual(
    Array(5).fill(undefined),
  );
});

it.each([
  [{ GUARDIANX_SMTP_URL: 'smtp://mail.example.com' }, /needs GUARDIANX_MAIL_FROM/],
  [{ GUARDIANX_SMTP_URL: 'mail.example.com:25' }, /GUARDIANX_SMTP_URL/],
  [{ GUARDIANX_SMS_URL: 'http://sms.example.com' }, /GUARDIANX_SMS_URL.*https/],
  [{ GUARDIANX_SMS_FIELDS: 'to={to}' }, /GUARDIANX_SMS_FIELDS.*\{text\}/],
  [{ GUARDIANX_OIDC_ISSUER: 'http://127.0.0.1.example.com' }, /GUARDIANX_OIDC_ISSUER.*https/],
  [{ GUARDIANX_GOOGLE_CLIENT_ID: 'id' }, /GUARDIANX_GOOGLE_CLIENT_SECRET/],
  [{ GUARDIANX_OIDC_CLIENT_ID: 'id', GUARDIANX_OIDC_CLIENT_SECRET: 's' }, /GUARDIANX_OIDC_ISSUER/],
])('names what is wrong with %j', (environment, message) => {
  expect(() => readAuthSettings(environment)).toThrow(message);
});

it('keeps a password out of its complaint', () => {
  const read = () => readAuthSettings({ GUARDIANX_SMTP_URL: 'imap://me:hunter2@example.com' });
  expect(read).toThrow('GUARDIANX_SMTP_URL');
  expect(read).not.toThrow('hunter2');
});
