import { z } from 'zod';
import { indicatorSeveritySchema } from '../intel';
import { credential, integrationFields, serviceUrl } from './fields';

export const otxSchema = z.strictObject({
  kind: z.literal('otx'),
  ...integrationFields('AlienVault OTX', 900),
  apiKey: credential('API key'),
  historyDays: z
    .int('Use a whole number of days')
    .min(1, 'Use at least 1 day')
    .max(7300, 'Use at most 7,300 days')
    .default(90)
    .describe('The first sync reads the pulses that changed in so many days'),
});

export const usmAnywhereSchema = z.strictObject({
  kind: z.literal('usm-anywhere'),
  ...integrationFields('USM Anywhere', 300),
  url: serviceUrl,
  clientId: credential('Client ID'),
  clientSecret: credential('Client secret'),
});

export const taxiiSchema = z
  .strictObject({
    kind: z.literal('taxii'),
    ...integrationFields('TAXII', 3600),
    url: serviceUrl,
    username: credential('User name').optional(),
    password: credential('Password').optional(),
    token: credential('Token').optional(),
    severity: indicatorSeveritySchema.default('medium').describe('STIX has none of its own'),
  })
  .refine(({ username, password }) => username !== undefined || password === undefined, {
    path: ['username'],
    error: 'User name is required',
  })
  .refine(({ username, token }) => username === undefined || token === undefined, {
    path: ['token'],
    error: 'Use a user name and a password, or a token, and not both',
  });

export const mispSchema = z.strictObject({
  kind: z.literal('misp'),
  ...integrationFields('MISP', 3600),
  url: serviceUrl,
  apiKey: credential('API key').optional(),
});
