import { z } from 'zod';
import { credential, integrationFields, serviceUrl } from './fields';

export const otxSchema = z.strictObject({
  kind: z.literal('otx'),
  ...integrationFields('AlienVault OTX', 900),
  apiKey: credential('API key'),
});

export const usmAnywhereSchema = z.strictObject({
  kind: z.literal('usm-anywhere'),
  ...integrationFields('USM Anywhere', 300),
  url: serviceUrl,
  clientId: credential('Client ID'),
  clientSecret: credential('Client secret'),
});

export const taxiiSchema = z.strictObject({
  kind: z.literal('taxii'),
  ...integrationFields('TAXII', 3600),
  url: serviceUrl,
  username: credential('User name').optional(),
  password: credential('Password').optional(),
  token: credential('Token').optional(),
});

export const mispSchema = z.strictObject({
  kind: z.literal('misp'),
  ...integrationFields('MISP', 3600),
  url: serviceUrl,
  apiKey: credential('API key').optional(),
});
