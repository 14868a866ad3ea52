import { z } from 'zod';
import { severitySchema } from '../event';
import { cloudFindingSchema, cloudKinds } from '../integrations';
import { pageQuery, pageReply, type RouteSpec } from './route';

const filter = {
  kind: z.enum(cloudKinds).optional(),
  integrationId: z.string().optional(),
  status: z.enum(['open', 'closed', 'all']).default('open'),
  q: z.string().max(500).optional().describe('Part of a title, a resource or an id'),
};
const counts = z.record(severitySchema, z.number());
const reading = { method: 'GET', upstream: 'ingestion', access: 'events:read' } as const;

export const cloudFindingRoutes = {
  listCloudFindings: {
    ...reading,
    path: '/api/cloud-findings',
    summary: 'List the latest version of each cloud finding, worst first',
    query: z.object({
      ...filter,
      severity: severitySchema.optional(),
      resource: z.string().optional(),
      ...pageQuery,
    }),
    response: z.object({ findings: z.array(cloudFindingSchema), ...pageReply }),
  },
  summariseCloudFindings: {
    ...reading,
    path: '/api/cloud-findings/summary',
    summary: 'Count cloud findings by severity, in all and for the ten worst resources',
    query: z.object(filter),
    response: z.object({
      severities: counts,
      resources: z.array(z.object({ resource: z.string(), severities: counts })),
    }),
  },
} as const satisfies Record<string, RouteSpec>;
