import { z } from 'zod';
import {
  activitySchema,
  deadLetterSummarySchema,
  sourceSchema,
  sourceSettingsSchema,
} from '../source';
import { pageQuery, pageReply, successSchema, type RouteSpec } from './route';

export const sourceRoutes = {
  listSources: {
    method: 'GET',
    path: '/api/sources',
    upstream: 'ingestion',
    access: 'sources:read',
    summary: 'List sources, oldest first',
    query: z.object(pageQuery),
    response: z.object({
      sources: z.array(sourceSchema),
      ...pageReply,
      unconfigured: z
        .array(z.object({ name: z.string(), activity: activitySchema }))
        .describe('The latest 100 names that logs came under with no source set up for them'),
      syslogPort: z.number().describe('The port of the built-in syslog listener'),
    }),
  },
  getSource: {
    method: 'GET',
    path: '/api/sources/:id',
    upstream: 'ingestion',
    access: 'sources:read',
    summary: 'One source',
    response: sourceSchema,
  },
  createSource: {
    method: 'POST',
    path: '/api/sources',
    upstream: 'ingestion',
    access: 'sources:write',
    summary:
      'Add a source, and wait a few seconds for its first connection. ' +
      'One with the same type and URL is answered in its place, unless both name and token differ',
    body: sourceSettingsSchema,
    status: 201,
    response: sourceSchema,
  },
  updateSource: {
    method: 'PUT',
    path: '/api/sources/:id',
    upstream: 'ingestion',
    access: 'sources:write',
    summary:
      "Replace a source's settings, but for its type and name. " +
      'A secret that is left out is kept, and an empty one is removed',
    body: sourceSettingsSchema,
    response: sourceSchema,
  },
  disconnectSource: {
    method: 'POST',
    path: '/api/sources/:id/disconnect',
    upstream: 'ingestion',
    access: 'sources:write',
    summary: 'Stop taking logs from a source. Its settings and its cursor stay',
    response: sourceSchema,
  },
  connectSource: {
    method: 'POST',
    path: '/api/sources/:id/connect',
    upstream: 'ingestion',
    access: 'sources:write',
    summary: 'Take logs from a disconnected source again',
    response: sourceSchema,
  },
  deleteSource: {
    method: 'DELETE',
    path: '/api/sources/:id',
    upstream: 'ingestion',
    access: 'sources:write',
    summary: 'Delete a source. Its events stay',
    response: successSchema,
  },
  listDeadLetters: {
    method: 'GET',
    path: '/api/dead-letters',
    upstream: 'ingestion',
    access: 'sources:write',
    summary: 'List the records that a stage set aside, newest first',
    query: z.object(pageQuery),
    response: z.object({ deadLetters: z.array(deadLetterSummarySchema), ...pageReply }),
  },
  getDeadLetter: {
    method: 'GET',
    path: '/api/dead-letters/:id',
    upstream: 'ingestion',
    access: 'sources:write',
    summary: 'One dead letter, with what it holds',
    response: deadLetterSummarySchema.extend({
      logs: z.array(z.string()).describe('Its logs, or its own text when it cannot be read'),
    }),
  },
  replayDeadLetter: {
    method: 'POST',
    path: '/api/dead-letters/:id/replay',
    upstream: 'ingestion',
    access: 'sources:write',
    summary: 'Give a dead letter to its stage again, once. If it fails again, it is a new one',
    response: deadLetterSummarySchema,
  },
} as const satisfies Record<string, RouteSpec>;
