import { z } from 'zod';
import { eventSchema } from './event';
import { ruleSeveritySchema } from './rule';

export const alertStatuses = ['new', 'investigating', 'resolved', 'dismissed'] as const;
export const alertStatusSchema = z.enum(alertStatuses);
export type AlertStatus = z.infer<typeof alertStatusSchema>;

export const closedStatuses: readonly AlertStatus[] = ['resolved', 'dismissed'];

/** The moves open to an analyst. An administrator may also reopen a closed alert. */
export const nextStatuses: Record<AlertStatus, readonly AlertStatus[]> = {
  new: ['investigating', 'resolved', 'dismissed'],
  investigating: ['resolved', 'dismissed'],
  resolved: [],
  dismissed: [],
};

export const noteSchema = z.object({
  text: z.string(),
  author: z.string(),
  createdAt: z.iso.datetime(),
});
export type Note = z.infer<typeof noteSchema>;

export const alertSummarySchema = z.object({
  id: z.string(),
  ruleId: z.string(),
  ruleName: z.string(),
  severity: ruleSeveritySchema,
  timestamp: z.iso.datetime().describe('The time of the event that completed the rule'),
  firstEventAt: z.iso.datetime(),
  lastEventAt: z.iso.datetime(),
  message: z.string().describe("The rule's name and the group's values"),
  description: z.string().describe("The rule's, kept here since an alert outlives its rule"),
  status: alertStatusSchema,
  assignedTo: z.string().optional(),
  group: z
    .record(z.string(), z.string().nullable())
    .describe("The rule's groupBy fields; null where the events lack one"),
  count: z.number(),
  sources: z.array(z.string()),
  demo: z.boolean(),
});
export type AlertSummary = z.infer<typeof alertSummarySchema>;

export const alertSchema = alertSummarySchema.extend({
  relatedLogs: z.array(eventSchema).describe('A capped copy of the evidence, oldest first'),
  notes: z.array(noteSchema),
});
export type Alert = z.infer<typeof alertSchema>;
