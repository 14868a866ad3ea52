import { indicatorSeverities, microsoftClouds, type IntegrationKind } from '@guardianx/contracts';
import { capitalise } from '../../ui/format';

export interface SettingField {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
  /** The default is one line of text. */
  input?: 'number' | 'pem' | { value: string; label: string }[];
  wide?: boolean;
}

export const cloudOptions = Object.entries(microsoftClouds).map(([value, { label }]) => ({
  value,
  label,
}));

const entraApp: SettingField[] = [
  {
    name: 'cloud',
    label: 'Cloud',
    input: cloudOptions,
  },
  { name: 'tenantId', label: 'Tenant ID' },
  { name: 'clientId', label: 'Client ID', hint: "The app registration's application ID." },
  { name: 'clientSecret', label: 'Client secret', hint: 'Its value, and not its ID.' },
  { name: 'certificate', label: 'Certificate', input: 'pem', hint: 'In place of a secret.' },
  { name: 'privateKey', label: 'Private key', input: 'pem', hint: "The certificate's." },
];

const ownFields: Record<IntegrationKind, SettingField[]> = {
  'microsoft-365': entraApp,
  'aws-security-hub': [
    { name: 'region', label: 'Region', placeholder: 'eu-west-1' },
    {
      name: 'accessKeyId',
      label: 'Access key ID',
      hint: 'It needs the action securityhub:GetFindings.',
    },
    { name: 'secretAccessKey', label: 'Secret access key' },
    { name: 'sessionToken', label: 'Session token', hint: 'Only for temporary credentials.' },
    { name: 'endpoint', label: 'Endpoint', hint: 'Only for a VPC or FIPS endpoint.', wide: true },
  ],
  'defender-for-cloud': [
    {
      name: 'subscriptionId',
      label: 'Subscription ID',
      hint: 'Give the app the role Security Reader on it.',
      wide: true,
    },
    ...entraApp,
  ],
  otx: [
    { name: 'apiKey', label: 'API key', hint: 'It is in the settings of your OTX account.' },
    {
      name: 'historyDays',
      label: 'History (days)',
      input: 'number',
      placeholder: '90',
      hint: 'How far back the first sync reads.',
    },
  ],
  'usm-anywhere': [
    { name: 'url', label: 'URL', placeholder: 'https://example.alienvault.cloud', wide: true },
    { name: 'clientId', label: 'Client ID', hint: 'Of an API client that is enabled.' },
    { name: 'clientSecret', label: 'Client secret' },
  ],
  taxii: [
    {
      name: 'url',
      label: 'URL',
      placeholder: 'https://example.com/taxii2/',
      hint: 'For discovery, of an API root, or of one collection.',
      wide: true,
    },
    { name: 'username', label: 'User name', hint: 'A public server needs none.' },
    { name: 'password', label: 'Password' },
    { name: 'token', label: 'Token', hint: 'In place of a user name and a password.' },
    {
      name: 'severity',
      label: 'Severity',
      hint: 'Of its indicators. STIX has none.',
      // The first choice shows until one is made, so it must be the default.
      input: [...new Set(['medium', ...indicatorSeverities])].map((value) => ({
        value,
        label: capitalise(value),
      })),
    },
  ],
  misp: [
    {
      name: 'url',
      label: 'URL',
      hint: 'Of the folder that holds manifest.json.',
      wide: true,
    },
    { name: 'apiKey', label: 'API key', hint: 'A public feed needs none.', wide: true },
  ],
};

export const fieldsOf = (kind: IntegrationKind): SettingField[] => [
  { name: 'name', label: 'Name' },
  { name: 'pollingInterval', label: 'Polling interval (seconds)', input: 'number' },
  ...ownFields[kind],
];
