import { z } from 'zod';
import { indicatorSchema, listedIndicatorSchema } from '../intel';
import { limits } from '../limits';
import { requiredText, tooLong } from '../validation';
import { pageQuery, pageReply, repeated, successSchema, type RouteSpec } from './route';

/** Defanging makes a value longer. */
const pastedSchema = requiredText('A value is required', 2 * limits.indicatorLength);
const partOfValue = z.string().max(200).optional();

const allowedValueSchema = z.object({
  id: z.string(),
  ...indicatorSchema.shape,
  note: z.string(),
  author: z.string(),
  createdAt: z.iso.datetime(),
});
export type AllowedValue = z.infer<typeof allowedValueSchema>;

const listingSchema = z.object({
  ...listedIndicatorSchema.shape,
  feed: z.object({ id: z.string(), name: z.string() }),
  report: z.object({ id: z.string(), name: z.string() }),
});
export type IndicatorListing = z.infer<typeof listingSchema>;

const lookUpSchema = z.object({
  text: z.string().describe('As it was given'),
  indicator: indicatorSchema.nullable(),
  problem: z.string().optional().describe('Why it is no indicator'),
  verdict: z
    .enum(['known-bad', 'allowed', 'inactive', 'unknown'])
    .describe(
      '`known-bad` is what an event would be marked for. `inactive` is listed, and not live',
    ),
  listings: z
    .array(listingSchema)
    .describe(
      `Of the value, and of the ranges and domains that cover it. Live ones first, and up to ${limits.listingsShown}`,
    ),
  allowedBy: z.array(allowedValueSchema),
});
export type IndicatorLookUp = z.infer<typeof lookUpSchema>;

const sightingSchema = z.object({
  value: z.string().describe('The indicator'),
  count: z.number().describe('Events'),
  hunted: z.number().describe('How many of them were stored before the indicator was known'),
  firstSeen: z.iso.datetime(),
  lastSeen: z.iso.datetime(),
  sources: z.array(z.string()).describe('Some of them, like the hosts and the fields'),
  hosts: z.array(z.string()),
  fields: z.array(z.string()),
  q: z.string().describe('A search for the events, between the first and the last'),
});
export type Sighting = z.infer<typeof sightingSchema>;

const huntSchema = z.object({
  id: z.number(),
  state: z.enum(['waiting', 'scanning', 'done']),
  indicators: z.number().describe('How many had come into force since the hunt before'),
  fraction: z.number(),
  events: z.number().describe('How many have been read'),
  sightings: z.number(),
  startedAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
});
export type IndicatorHunt = z.infer<typeof huntSchema>;

export const indicatorRoutes = {
  lookUpIndicators: {
    method: 'POST',
    path: '/api/indicators/look-up',
    upstream: 'threat-feed',
    access: 'intel:read',
    summary: 'Say what the feeds and the allow list know of some values, which may be defanged',
    body: z.strictObject({ values: z.array(pastedSchema).min(1).max(limits.lookedUpValues) }),
    response: z.object({ results: z.array(lookUpSchema) }),
  },
  listAllowedValues: {
    method: 'GET',
    path: '/api/indicators/allow-list',
    upstream: 'threat-feed',
    access: 'intel:read',
    summary: 'List the values that are never matched, newest first',
    query: z.object({ search: partOfValue.describe('Part of a value or a note'), ...pageQuery }),
    response: z.object({ values: z.array(allowedValueSchema), ...pageReply }),
  },
  allowValue: {
    method: 'POST',
    path: '/api/indicators/allow-list',
    upstream: 'threat-feed',
    access: 'intel:write',
    summary: 'Stop matching a value, all addresses of a range, or all that lies under a domain',
    body: z.strictObject({
      value: pastedSchema,
      note: z.string().trim().max(500, tooLong(500)).default(''),
    }),
    status: 201,
    response: allowedValueSchema,
  },
  deleteAllowedValue: {
    method: 'DELETE',
    path: '/api/indicators/allow-list/:id',
    upstream: 'threat-feed',
    access: 'intel:write',
    summary: 'Take a value off the allow list',
    response: successSchema.extend({ value: z.string() }),
  },
  listSightings: {
    method: 'GET',
    path: '/api/indicators/sightings',
    upstream: 'search',
    access: 'intel:read',
    summary: 'List the indicators that events have held, the last seen first',
    query: z.object({
      value: repeated(z.string().max(limits.indicatorLength), limits.lookedUpValues)
        .optional()
        .describe('Only these, in their normal form'),
      search: partOfValue.describe('Part of a value'),
      ...pageQuery,
    }),
    response: z.object({ sightings: z.array(sightingSchema), ...pageReply }),
  },
  listIndicatorHunts: {
    method: 'GET',
    path: '/api/indicators/hunts',
    upstream: 'search',
    access: 'intel:read',
    summary: 'Show the latest hunts for new indicators in stored events, newest first',
    response: z.object({ hunts: z.array(huntSchema) }),
  },
} as const satisfies Record<string, RouteSpec>;
