import { z } from 'zod';
import { needing, privateUrl, secretText, text } from './kinds';

export const mailSettings = z
  .object({
    GUARDIANX_SMTP_URL: z
      .url({ protocol: /^smtps?$/, error: 'must be an smtp or smtps URL' })
      .optional()
      .meta({
        secret: 'password',
        description: 'The [mail server](accounts.md), as `smtps://user:password@host`',
      }),
    GUARDIANX_MAIL_FROM: text.describe('The sender of that mail'),
  })
  .superRefine(needing(['GUARDIANX_SMTP_URL', 'GUARDIANX_MAIL_FROM']));

const smsFields = z
  .string()
  .transform((query) => [...new URLSearchParams(query)])
  .refine(
    (pairs) => ['{to}', '{text}'].every((mark) => pairs.some(([, value]) => value === mark)),
    'must have a field whose value is {to}, and one whose value is {text}',
  );

export const accountSettings = z
  .object({
    GUARDIANX_ADMIN_EMAIL: text.describe(
      'Makes the first administrator, in place of the printed link. Ignored once there is an account',
    ),
    GUARDIANX_ADMIN_PASSWORD: secretText("That administrator's password"),

    GUARDIANX_SMS_URL: privateUrl
      .optional()
      .describe('Where [text messages](accounts.md) are posted. HTTPS, or loopback'),
    GUARDIANX_SMS_AUTHORIZATION: secretText('The whole `Authorization` header of that request'),
    GUARDIANX_SMS_FORMAT: z.enum(['json', 'form']).default('json').describe('Or `form`'),
    GUARDIANX_SMS_FIELDS: smsFields
      .prefault('to={to}&text={text}')
      .describe('Its fields, as a query string'),

    GUARDIANX_GOOGLE_CLIENT_ID: text.describe('Turns on [sign-on](accounts.md) with Google'),
    GUARDIANX_GOOGLE_CLIENT_SECRET: secretText("That client's secret"),
    GUARDIANX_GITHUB_CLIENT_ID: text.describe('Turns on sign-on with GitHub'),
    GUARDIANX_GITHUB_CLIENT_SECRET: secretText("That client's secret"),
    GUARDIANX_GITHUB_URL: privateUrl
      .prefault('https://github.com')
      .describe('Or a GitHub Enterprise Server'),
    GUARDIANX_OIDC_CLIENT_ID: text.describe('Turns on sign-on with OpenID Connect'),
    GUARDIANX_OIDC_CLIENT_SECRET: secretText("That client's secret"),
    GUARDIANX_OIDC_ISSUER: privateUrl.optional().describe("The provider's issuer URL"),
    GUARDIANX_OIDC_NAME: z.string().default('Company sign-on').describe('The text of its button'),
  })
  .superRefine(
    needing(
      ['GUARDIANX_GOOGLE_CLIENT_ID', 'GUARDIANX_GOOGLE_CLIENT_SECRET'],
      ['GUARDIANX_GOOGLE_CLIENT_SECRET', 'GUARDIANX_GOOGLE_CLIENT_ID'],
      ['GUARDIANX_GITHUB_CLIENT_ID', 'GUARDIANX_GITHUB_CLIENT_SECRET'],
      ['GUARDIANX_GITHUB_CLIENT_SECRET', 'GUARDIANX_GITHUB_CLIENT_ID'],
      ['GUARDIANX_OIDC_CLIENT_ID', 'GUARDIANX_OIDC_CLIENT_SECRET'],
      ['GUARDIANX_OIDC_CLIENT_SECRET', 'GUARDIANX_OIDC_CLIENT_ID'],
      ['GUARDIANX_OIDC_CLIENT_ID', 'GUARDIANX_OIDC_ISSUER'],
    ),
  );
