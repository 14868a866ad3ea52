import { z } from 'zod';
import { credential, guid, integrationFields } from './fields';

/** Each cloud has its own hosts, and knows nothing of the others' tenants. */
export const microsoftClouds = {
  global: {
    label: 'Global',
    login: 'https://login.microsoftonline.com',
    graph: 'https://graph.microsoft.com',
    activity: 'https://manage.office.com',
    azure: 'https://management.azure.com',
  },
  gcc: {
    label: 'US Government (GCC)',
    login: 'https://login.microsoftonline.com',
    graph: 'https://graph.microsoft.com',
    activity: 'https://manage-gcc.office.com',
    azure: 'https://management.azure.com',
  },
  'gcc-high': {
    label: 'US Government (GCC High)',
    login: 'https://login.microsoftonline.us',
    graph: 'https://graph.microsoft.us',
    activity: 'https://manage.office365.us',
    azure: 'https://management.usgovcloudapi.net',
  },
  dod: {
    label: 'US Government (DoD)',
    login: 'https://login.microsoftonline.us',
    graph: 'https://dod-graph.microsoft.us',
    activity: 'https://manage.protection.apps.mil',
    azure: 'https://management.usgovcloudapi.net',
  },
  china: {
    label: 'China (21Vianet)',
    login: 'https://login.chinacloudapi.cn',
    graph: 'https://microsoftgraph.chinacloudapi.cn',
    activity: 'https://manage.office365.cn',
    azure: 'https://management.chinacloudapi.cn',
  },
} as const;
export type MicrosoftCloud = keyof typeof microsoftClouds;

const pem = z.string().trim().min(1).max(20_000);

/** An app registration, which signs in with a secret, or with a certificate and its key. */
export const entraAppSchema = z.strictObject({
  cloud: z.enum(Object.keys(microsoftClouds) as MicrosoftCloud[]).default('global'),
  tenantId: guid('Tenant ID'),
  clientId: guid('Client ID'),
  clientSecret: credential('Client secret').optional(),
  certificate: pem.optional().describe('In PEM'),
  privateKey: pem.optional().describe("The certificate's, in PEM"),
});
export type EntraAppSettings = z.infer<typeof entraAppSchema>;

export const microsoft365Schema = entraAppSchema.extend({
  kind: z.literal('microsoft-365'),
  ...integrationFields('Microsoft 365', 300),
});
