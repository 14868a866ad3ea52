import { z } from 'zod';
import { eventSchema } from './event';
import { limits } from './limits';

export const searchOrders = ['newest', 'oldest'] as const;
export type SearchOrder = (typeof searchOrders)[number];

export const exportFormats = ['csv', 'jsonl'] as const;
export type ExportFormat = (typeof exportFormats)[number];

/** What a table or a CSV file shows until others are chosen. */
export const defaultColumns = ['timestamp', 'severity', 'source', 'message'];

/** The fields that a search can be filtered by beside its query, and that blocks count by. */
export const facetFields = ['source', 'sourceType', 'category', 'severity'] as const;

export const isFacetField = (field: string): field is (typeof facetFields)[number] =>
  facetFields.some((name) => name === field);

export const fieldNameSchema = z.string().min(1).max(limits.fieldNameLength);

/** How far a search has got. Unless it is `complete`, every count in its answer is a lower bound. */
export const progressSchema = z.object({
  state: z.enum(['running', 'complete', 'timed-out']),
  fraction: z.number().describe('How much of the time range has been searched, from 0 to 1'),
  tookMs: z.number(),
});
export type Progress = z.infer<typeof progressSchema>;

export const eventPageSchema = z.object({
  logs: z.array(eventSchema),
  nextCursor: z
    .string()
    .nullable()
    .describe('Null when nothing is left. A page that was cut short goes on from where it stopped'),
});
export type EventPage = z.infer<typeof eventPageSchema>;

export const fieldCountsSchema = z.object({
  field: z.string(),
  values: z.array(z.object({ value: z.string(), count: z.number() })),
  distinct: z.number().describe('How many different values there are'),
  missing: z.number().describe('How many of the events have none'),
  isExact: z
    .boolean()
    .describe('False where there were too many values to keep: the counts are then lower bounds'),
});
export type FieldCounts = z.infer<typeof fieldCountsSchema>;
