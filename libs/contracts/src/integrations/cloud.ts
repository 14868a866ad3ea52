import { z } from 'zod';
import { severitySchema } from '../event';
import { credential, guid, integrationFields, serviceUrl } from './fields';
import { entraAppSchema } from './microsoft';

export const securityHubSchema = z.strictObject({
  kind: z.literal('aws-security-hub'),
  ...integrationFields('AWS Security Hub', 300),
  region: z
    .string('Region is required')
    .trim()
    .regex(/^[a-z]{2,4}(-[a-z]+){1,2}-\d{1,2}$/, 'Use the name of a region, such as eu-west-1'),
  accessKeyId: credential('Access key ID'),
  secretAccessKey: credential('Secret access key'),
  sessionToken: credential('Session token').optional().describe('For temporary credentials'),
  endpoint: serviceUrl.optional().describe("In place of the region's, as for a VPC endpoint"),
});

export const defenderForCloudSchema = entraAppSchema.extend({
  kind: z.literal('defender-for-cloud'),
  ...integrationFields('Microsoft Defender for Cloud', 300),
  subscriptionId: guid('Subscription ID'),
});

export const cloudKinds = ['aws-security-hub', 'defender-for-cloud'] as const;
export type CloudKind = (typeof cloudKinds)[number];

/** The latest version of a finding. Each earlier one is an event with the same `event.id`. */
export const cloudFindingSchema = z.object({
  id: z.string().describe("The vendor's"),
  integrationId: z.string(),
  title: z.string(),
  description: z.string(),
  severity: severitySchema,
  status: z.string().describe("In the vendor's words"),
  open: z.boolean().describe('Neither resolved, dismissed, archived nor a check that passed'),
  resource: z.string(),
  resourceType: z.string().nullable(),
  account: z.string().nullable(),
  remediation: z.string().nullable(),
  url: z.string().nullable(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  versions: z.number().describe('How many have been collected'),
});
export type CloudFinding = z.infer<typeof cloudFindingSchema>;
