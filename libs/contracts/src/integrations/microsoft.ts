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

const graph = 'Microsoft Graph';
const activityFeed = { api: 'Office 365 Management APIs', permissions: ['ActivityFeed.Read'] };

/** What can be collected from a tenant, and the application permissions that each needs. */
export const microsoftStreams = {
  'directory-audits': { label: 'Directory audits', api: graph, permissions: ['AuditLog.Read.All'] },
  'sign-ins': {
    label: 'Sign-ins',
    api: graph,
    permissions: ['AuditLog.Read.All', 'Directory.Read.All'],
  },
  alerts: { label: 'Security alerts', api: graph, permissions: ['SecurityAlert.Read.All'] },
  'entra-activity': { label: 'Entra ID activity', ...activityFeed },
  'exchange-activity': { label: 'Exchange activity', ...activityFeed },
  'sharepoint-activity': { label: 'SharePoint activity', ...activityFeed },
  'general-activity': { label: 'Teams and other activity', ...activityFeed },
  'dlp-activity': { label: 'Data loss prevention', ...activityFeed },
};
export type MicrosoftStream = keyof typeof microsoftStreams;
export const microsoftStreamIds = Object.keys(microsoftStreams) as MicrosoftStream[];

export const microsoft365Schema = entraAppSchema.extend({
  kind: z.literal('microsoft-365'),
  ...integrationFields('Microsoft 365', 300),
  streams: z
    .array(z.enum(microsoftStreamIds))
    .min(1, 'Please choose at least one stream')
    .max(microsoftStreamIds.length)
    .default(microsoftStreamIds)
    .describe('They run only where there is a client secret or a certificate'),
});
