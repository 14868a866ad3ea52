import { z } from 'zod';
import { eventSchema, severitySchema, subjects } from '../event';
import { limits } from '../limits';
import {
  eventPageSchema,
  exportFormats,
  fieldCountsSchema,
  fieldNameSchema,
  progressSchema,
  searchOrders,
} from '../search';
import { instantSchema, pageQuery, pageReply, repeated, type RouteSpec } from './route';

const q = z
  .string()
  .max(limits.queryLength, `A query may have up to ${limits.queryLength} characters`)
  .optional()
  .describe('The search language');

export const eventFilterSchema = z.object({
  q,
  source: z.string().optional(),
  sourceType: z.string().optional(),
  category: z.string().optional(),
  severity: severitySchema.optional(),
  subject: z.enum(subjects).optional(),
  from: instantSchema.optional().describe('Inclusive. The default is 24 hours before `to`'),
  to: instantSchema
    .optional()
    .describe(
      'Inclusive; a date alone is its first instant. The default is five minutes from now, for fast clocks',
    ),
});

const listFilterSchema = eventFilterSchema.extend({
  ownSignIns: z.stringbool().optional().describe('False leaves out sign-ins to GuardianX itself'),
});
export type EventFilterQuery = z.infer<typeof listFilterSchema>;

const timeout = z.coerce
  .number()
  .positive()
  .max(limits.searchSeconds)
  .optional()
  .describe('Seconds until the search stops and answers with what it has. The default is 30');

const searchSchema = eventFilterSchema.extend({
  timeout,
  progress: z
    .stringbool()
    .optional()
    .describe(
      'True answers in JSON Lines: the result so far, a few times a second, and last the whole',
    ),
});

const upTo = (most: number, usual: number) =>
  z.coerce.number().int().min(1).max(most).default(usual);

const order = z.enum(searchOrders).default('newest');
const countsBySeverity = z.record(severitySchema, z.number());

const summarySchema = z.object({
  from: z.iso.datetime(),
  to: z.iso.datetime(),
  total: z.number(),
  severities: countsBySeverity,
  sources: z.array(z.object({ source: z.string(), count: z.number(), demo: z.boolean() })),
  bucketSeconds: z.number(),
  histogram: z.array(z.object({ start: z.iso.datetime(), severities: countsBySeverity })),
  stored: z
    .object({ from: z.iso.datetime(), to: z.iso.datetime() })
    .nullable()
    .describe(
      "The span of all stored events but GuardianX's own sign-ins; null when there are none",
    ),
});

const reading = { method: 'GET', upstream: 'search', access: 'events:read' } as const;

const withProgress = {
  ...reading,
  responseTypes: ['application/json', 'application/x-ndjson'],
} as const;

export const searchRoutes = {
  listEvents: {
    ...reading,
    path: '/api/events',
    summary: 'List events by page number, newest first, with their exact total',
    query: listFilterSchema.extend(pageQuery),
    response: z.object({ logs: z.array(eventSchema), ...pageReply }),
  },
  summariseEvents: {
    ...reading,
    path: '/api/events/summary',
    summary: 'Count events by severity, source and time. The answer is whole, or an error',
    query: listFilterSchema,
    response: summarySchema,
  },
  searchEvents: {
    ...withProgress,
    path: '/api/search/events',
    summary: 'Find events, a page at a time. It stops searching once the page is full',
    query: searchSchema.extend({
      order,
      limit: upTo(limits.pageSize, 50),
      cursor: z
        .string()
        .max(200)
        .optional()
        .describe(
          'A `nextCursor`. It holds the order and the time range; repeat the other filters',
        ),
    }),
    response: eventPageSchema.extend({
      total: z.number().describe('The matches from the start of this page onwards'),
      isTotalExact: z.boolean().describe('False where `total` is a lower bound'),
      progress: progressSchema,
    }),
  },
  searchSummary: {
    ...withProgress,
    path: '/api/search/summary',
    summary: 'Count events by severity, source and time',
    query: searchSchema,
    response: summarySchema.extend({ progress: progressSchema }),
  },
  searchCounts: {
    ...withProgress,
    path: '/api/search/counts',
    summary: 'Count events by the values of fields, each field by itself',
    query: searchSchema.extend({
      field: repeated(fieldNameSchema, limits.countedFields),
      limit: upTo(limits.pageSize, 10),
      sort: z.enum(['most', 'least']).default('most'),
      untilDistinct: z.coerce
        .number()
        .int()
        .min(1)
        .optional()
        .describe('Stop once a field has this many different values. No count is then exact'),
    }),
    response: z.object({
      total: z.number(),
      fields: z.array(fieldCountsSchema),
      progress: progressSchema,
    }),
  },
  searchFields: {
    ...withProgress,
    path: '/api/search/fields',
    summary: 'List the fields of a sample of the matches: the newest, and some of every source',
    query: searchSchema,
    response: z.object({
      sampled: z.number(),
      fields: z.array(z.object({ name: z.string(), count: z.number() })),
      progress: progressSchema,
    }),
  },
  searchAround: {
    ...reading,
    path: '/api/search/around',
    summary: 'The events on both sides of one, within a day of it. Each side starts at the nearest',
    query: z.object({
      id: z.string(),
      timestamp: instantSchema.describe("The event's own"),
      q,
      limit: upTo(limits.pageSize, 20),
      timeout,
    }),
    response: z.object({
      event: eventSchema,
      newer: eventPageSchema,
      older: eventPageSchema,
      progress: progressSchema,
    }),
  },
  exportEvents: {
    ...reading,
    path: '/api/search/export',
    summary: 'Download every match, streamed. A failure on the way breaks the connection',
    query: eventFilterSchema.extend({
      format: z.enum(exportFormats).default('csv'),
      field: repeated(fieldNameSchema, limits.columns)
        .optional()
        .describe('The default is whole events in JSON Lines, and the usual columns in CSV'),
      order,
      limit: z.coerce.number().int().min(1).optional(),
    }),
    response: z.string(),
    responseTypes: ['text/csv', 'application/x-ndjson'],
  },
} as const satisfies Record<string, RouteSpec>;
