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

export const verdicts = ['true-positive', 'benign', 'false-positive'] as const;
export const verdictSchema = z
  .enum(verdicts)
  .describe('`benign`: the rule was right, and the act was allowed');
export type Verdict = z.infer<typeof verdictSchema>;

/** A field, by the rule's name for it, and what an event held there. */
export const fieldValueSchema = z.strictObject({
  field: z.string().min(1).max(500),
  value: z.string().max(2000),
});
export type MatchedValue = z.infer<typeof fieldValueSchema>;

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
  backfill: z
    .boolean()
    .optional()
    .describe('True while every hit is history from before its integration was set up'),
  verdict: verdictSchema.optional(),
  silent: z.boolean().optional().describe('Raised by a rule in silent mode'),
  author: z.string().optional().describe("The rule's"),
  techniques: z
    .array(z.string())
    .optional()
    .describe("ATT&CK ids, such as T1110.001, from the rule's tags"),
});
export type AlertSummary = z.infer<typeof alertSummarySchema>;

export const alertSchema = alertSummarySchema.extend({
  relatedLogs: z.array(eventSchema).describe('A capped copy of the evidence, oldest first'),
  notes: z.array(noteSchema),
  matched: z
    .array(fieldValueSchema)
    .optional()
    .describe('The values that made its first events match'),
  runbook: z.string().optional().describe("The rule's, as it was when the alert began"),
});
export type Alert = z.infer<typeof alertSchema>;
