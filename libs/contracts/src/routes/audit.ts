import { z } from 'zod';
import { auditEntrySchema } from '../audit';
import { instantSchema, pageQuery, pageReply, type RouteSpec } from './route';

const auditLogSchema = auditEntrySchema.extend({
  sequence: z.number().describe('Its place in the chain, counting from 1'),
});
export type AuditLog = z.infer<typeof auditLogSchema>;

const filter = {
  event_type: z.string().max(200).optional(),
  user_id: z.string().max(200).optional(),
  actor: z
    .string()
    .max(254)
    .optional()
    .describe("A user's address or a key's name, as it was then"),
  ip_address: z.string().max(200).optional(),
  from: instantSchema.optional().describe('The earliest `created_at`'),
  to: instantSchema.optional().describe('The latest `created_at`'),
};

const problemSchema = z.object({
  kind: z.enum(['changed', 'removed', 'inserted', 'reordered']),
  sequence: z.number().nullable().describe('The entry, or the first of those that were removed'),
  message: z.string(),
});
export type AuditProblem = z.infer<typeof problemSchema>;

const verificationSchema = z.object({
  intact: z.boolean(),
  checked: z.number(),
  unchecked: z.number().describe('Entries before `from`, or from before the secret was changed'),
  head: z.object({ sequence: z.number(), hash: z.string() }),
  problemCount: z.number(),
  problems: z.array(problemSchema).describe('The first thousand'),
});
export type AuditVerification = z.infer<typeof verificationSchema>;

const reading = { method: 'GET', upstream: 'audit', access: 'audit:read' } as const;

export const auditRoutes = {
  listAuditLogs: {
    ...reading,
    path: '/api/audit-logs',
    summary: 'List the audit trail, newest first',
    query: z.object({ ...filter, ...pageQuery, pageSize: pageQuery.pageSize.unwrap().default(20) }),
    response: z.object({ logs: z.array(auditLogSchema), ...pageReply }),
  },
  listAuditEventTypes: {
    ...reading,
    path: '/api/audit-logs/event-types',
    summary: 'List the event types that the audit trail holds',
    response: z.object({ eventTypes: z.array(z.string()) }),
  },
  exportAuditLogs: {
    ...reading,
    path: '/api/audit-logs/export',
    summary: 'Download entries as JSON Lines, oldest first',
    query: z.object(filter),
    response: z.string(),
    responseTypes: ['application/x-ndjson'],
  },
  verifyAuditLogs: {
    ...reading,
    path: '/api/audit-logs/verification',
    summary: 'Check the chain, and name entries that were changed, removed, inserted or reordered',
    query: z.object({
      from: z.coerce.number().int().min(1).optional().describe('Start at this entry'),
    }),
    patienceSeconds: 300,
    response: verificationSchema,
  },
} as const satisfies Record<string, RouteSpec>;
