import { z } from 'zod';
import { defenderForCloudSchema, securityHubSchema } from './cloud';
import { mispSchema, otxSchema, taxiiSchema, usmAnywhereSchema } from './feeds';
import { microsoft365Schema } from './microsoft';

/** A family is the integrations that one service runs. */
export const familySettings = {
  microsoft: microsoft365Schema,
  cloud: z.discriminatedUnion('kind', [securityHubSchema, defenderForCloudSchema]),
  feeds: z.discriminatedUnion('kind', [otxSchema, usmAnywhereSchema, taxiiSchema, mispSchema]),
};
export type IntegrationFamily = keyof typeof familySettings;
export type IntegrationSettings = z.infer<(typeof familySettings)[IntegrationFamily]>;
export type IntegrationKind = IntegrationSettings['kind'];
export type SettingsOf<K extends IntegrationKind> = Extract<IntegrationSettings, { kind: K }>;

interface KindEntry<Setting = string> {
  label: string;
  family: IntegrationFamily;
  /** Stored encrypted, and never returned. */
  secrets: Setting[];
  /** These say whose data it is and where the secrets go, so they cannot be changed. */
  fixed: Setting[];
}

const kinds: { [K in IntegrationKind]: KindEntry<keyof SettingsOf<K>> } = {
  'microsoft-365': {
    label: 'Microsoft 365',
    family: 'microsoft',
    secrets: ['clientSecret', 'privateKey'],
    fixed: ['cloud', 'tenantId'],
  },
  'aws-security-hub': {
    label: 'AWS Security Hub',
    family: 'cloud',
    secrets: ['secretAccessKey', 'sessionToken'],
    fixed: ['region', 'endpoint'],
  },
  'defender-for-cloud': {
    label: 'Microsoft Defender for Cloud',
    family: 'cloud',
    secrets: ['clientSecret', 'privateKey'],
    fixed: ['cloud', 'tenantId', 'subscriptionId'],
  },
  otx: { label: 'AlienVault OTX', family: 'feeds', secrets: ['apiKey'], fixed: [] },
  'usm-anywhere': {
    label: 'USM Anywhere',
    family: 'feeds',
    secrets: ['clientSecret'],
    fixed: ['url'],
  },
  taxii: { label: 'TAXII 2.1', family: 'feeds', secrets: ['password', 'token'], fixed: ['url'] },
  misp: { label: 'MISP feed', family: 'feeds', secrets: ['apiKey'], fixed: ['url'] },
};
export const integrationKinds: Record<IntegrationKind, KindEntry> = kinds;
