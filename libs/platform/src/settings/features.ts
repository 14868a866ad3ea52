import { timeZoneSchema } from '@guardianx/contracts';
import { z } from 'zod';
import { AddressPolicy, AddressRanges } from '../outbound/address-policy';
import { between, readBy, text, webUrl } from './kinds';

const attackUrl =
  'https://raw.githubusercontent.com/mitre-attack/attack-stix-data/master/enterprise-attack/enterprise-attack.json';

const addressList = <T>(List: new (entries: string[]) => T) =>
  readBy((list) => new List(list.split(/[\s,]+/).filter(Boolean))).prefault('');

export const networkSettings = z.object({
  GUARDIANX_PUBLIC_URL: webUrl.optional().meta({
    unset: "The gateway's own",
    description: 'The address that users open, for mailed links and sign-on',
  }),
  GUARDIANX_TRUSTED_PROXIES: addressList(AddressRanges).describe(
    'Addresses and ranges, separated by commas, whose `X-Forwarded-For` is believed',
  ),
  GUARDIANX_OUTBOUND_ALLOW: addressList(AddressPolicy).describe(
    'The private and loopback addresses that [sources may call](sources.md#where-guardianx-may-call)',
  ),
  GUARDIANX_OUTBOUND_RELAY: webUrl.optional().meta({
    secret: 'password',
    description: 'A proxy that makes [every such call](sources.md#where-guardianx-may-call)',
  }),
  GUARDIANX_OUTBOUND_TIMEOUT_SECONDS: between(1, 600)
    .default(30)
    .describe('How long a server that is called has to begin its answer'),
});

export const featureSettings = z.object({
  GUARDIANX_RETENTION_DAYS: between(1, 36_500)
    .default(90)
    .describe(
      'How long events are kept, from their receipt, unless [an administrator has chosen](operations.md#retention)',
    ),
  GUARDIANX_INCIDENT_RETENTION_DAYS: between(1, 36_500)
    .default(730)
    .describe('How long [closed incidents](incidents.md#working-on-one) are kept'),
  GUARDIANX_BACKLOG_LIMIT: between(1000, 1_000_000_000_000)
    .default(100_000_000)
    .describe(
      'How many logs may wait in Kafka before [senders are told to wait](faults.md#overload)',
    ),
  GUARDIANX_SEARCH_CACHE_MIB: between(1, 1024)
    .default(264)
    .describe('What each [search thread](architecture.md#search) may keep in its caches'),
  GUARDIANX_SETTLE_SECONDS: between(0, 3600)
    .default(30)
    .describe('How long [a rule that waits](correlations.md#rules-that-wait) allows for late logs'),
  GUARDIANX_AUTO_DETECT_SECONDS: between(1, 300)
    .default(30)
    .describe('How often [anomalies](anomalies.md) are looked for'),
  GUARDIANX_SYSLOG_TIMEZONE: timeZoneSchema
    .optional()
    .meta({ unset: 'UTC', description: 'The zone of syslog times that name none' }),
  GUARDIANX_ELASTICSEARCH_VERSION: z
    .string()
    .regex(/^\d+\.\d+\.\d+$/, 'must be a version such as 8.17.0')
    .default('8.17.0')
    .describe('The version that [shippers](shippers.md#elasticsearch) are told'),
  GUARDIANX_ATTACK_URL: webUrl.default(attackUrl).meta({
    unset: "MITRE's, on GitHub",
    description:
      'Where [the ATT&CK catalogue](attack.md) is fetched from, when someone asks for it',
  }),
  GUARDIANX_GEO_DATABASES: z
    .string()
    .transform((list) => (list === 'none' ? [] : list.split(',').map((path) => path.trim())))
    .optional()
    .meta({
      unset: 'A bundled one of countries',
      description: 'The MMDB files that [place addresses](geography.md), or `none`',
    }),
  GUARDIANX_SITE_CONTENT: text.describe(
    "A file that changes [the public site's texts](site.md#changing-what-it-says)",
  ),
});
