import { z } from 'zod';

/** Something that a caller did or tried, as a service reports it. */
export const auditEntrySchema = z.object({
  id: z.string(),
  event_type: z.string(),
  user_id: z.string().nullable().describe('A user, an API key or a service; null for nobody known'),
  actor: z.string().nullable().describe('Their e-mail address or name, as it was then'),
  ip_address: z.string(),
  user_agent: z.string(),
  outcome: z.enum(['success', 'failure']),
  event_details: z.record(z.string(), z.unknown()),
  created_at: z.iso.datetime(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;
