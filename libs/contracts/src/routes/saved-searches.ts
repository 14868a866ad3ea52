import { z } from 'zod';
import { limits } from '../limits';
import { fieldNameSchema, searchOrders } from '../search';
import { requiredText } from '../validation';
import { pageQuery, pageReply, successSchema, type RouteSpec } from './route';
import { eventFilterSchema } from './search';

const partsSchema = z.strictObject({
  name: requiredText('Name is required', 200),
  description: z.string().max(2000).default(''),
  ...eventFilterSchema.shape,
  lastSeconds: z
    .int()
    .min(1)
    .max(limits.lastSeconds)
    .optional()
    .describe('In place of `from` and `to`: a range that ends whenever the search is run'),
  columns: z.array(fieldNameSchema).max(limits.columns).optional(),
  order: z.enum(searchOrders).optional(),
  groupBy: fieldNameSchema.optional(),
  view: z.enum(['counts', 'chart']).optional().describe('With `groupBy`: a table, or a chart'),
  sort: z.enum(['most', 'least']).optional().describe('With `groupBy`: which values come first'),
});

const definitionSchema = partsSchema
  .refine(
    ({ lastSeconds, from, to }) => lastSeconds === undefined || (from ?? to) === undefined,
    'Give either `lastSeconds`, or `from` and `to`',
  )
  .refine(
    ({ from = '', to = '' }) => !(Date.parse(from) > Date.parse(to)),
    '`from` is later than `to`',
  );

const savedSearchSchema = z.object({
  id: z.string(),
  ...partsSchema.shape,
  author: z.string().describe('Who saved it last'),
  updatedAt: z.iso.datetime(),
});
export type SavedSearch = z.infer<typeof savedSearchSchema>;

export const savedSearchRoutes = {
  listSavedSearches: {
    method: 'GET',
    path: '/api/saved-searches',
    upstream: 'search',
    access: 'events:read',
    summary: 'List saved searches by name. Everyone shares them',
    query: z.object({
      search: z.string().max(200).optional().describe('Part of a name'),
      ...pageQuery,
    }),
    response: z.object({ searches: z.array(savedSearchSchema), ...pageReply }),
  },
  getSavedSearch: {
    method: 'GET',
    path: '/api/saved-searches/:id',
    upstream: 'search',
    access: 'events:read',
    summary: 'Read a saved search',
    response: savedSearchSchema,
  },
  createSavedSearch: {
    method: 'POST',
    path: '/api/saved-searches',
    upstream: 'search',
    access: 'searches:write',
    summary: `Save a search, under a name that no other has. There may be up to ${limits.savedSearches}`,
    body: definitionSchema,
    status: 201,
    response: savedSearchSchema,
  },
  replaceSavedSearch: {
    method: 'PUT',
    path: '/api/saved-searches/:id',
    upstream: 'search',
    access: 'searches:write',
    summary: 'Replace a saved search',
    body: definitionSchema,
    response: savedSearchSchema,
  },
  deleteSavedSearch: {
    method: 'DELETE',
    path: '/api/saved-searches/:id',
    upstream: 'search',
    access: 'searches:write',
    summary: 'Delete a saved search',
    response: successSchema,
  },
} as const satisfies Record<string, RouteSpec>;
