import { z } from 'zod';
import type { RouteSpec } from './route';

const storageSchema = z.object({
  bytes: z.number().describe('On disk, with indexes'),
  disk: z.object({ usedBytes: z.number(), totalBytes: z.number() }).nullable(),
});

const stateSchema = z.object({ ready: z.boolean(), problem: z.string().nullable() });

const systemHealthSchema = z.object({
  healthy: z.boolean().describe('Everything is ready, and every stage is running'),
  kafka: stateSchema,
  mongodb: stateSchema.extend({ disk: storageSchema.shape.disk }),
  services: z.array(stateSchema.extend({ name: z.string(), storageBytes: z.number().nullable() })),
  stages: z.array(
    z.object({
      name: z.string(),
      topic: z.string(),
      running: z.boolean().nullable().describe('Null while Kafka cannot be asked'),
      lag: z.number().nullable().describe('Records that wait. One holds up to 1,000 logs'),
    }),
  ),
});
export type SystemHealth = z.infer<typeof systemHealthSchema>;

/** Every service answers the health and metrics routes for itself, on its own port. */
export const systemRoutes = {
  checkLive: {
    method: 'GET',
    path: '/api/health/live',
    upstream: 'gateway',
    access: 'public',
    anyAddress: true,
    summary: 'Say that the process is running',
    response: z.object({ live: z.literal(true) }),
  },
  checkReady: {
    method: 'GET',
    path: '/api/health/ready',
    upstream: 'gateway',
    access: 'public',
    anyAddress: true,
    summary: 'Answer 200 when ready for work, and 503 naming what is missing when not',
    response: z.object({ ready: z.literal(true) }),
  },
  checkServing: {
    method: 'GET',
    path: '/api/health/serving',
    upstream: 'gateway',
    access: 'public',
    anyAddress: true,
    summary: 'Answer 200 when this replica should get requests, whatever the services behind it do',
    response: z.object({ serving: z.literal(true) }),
  },
  getOwnStorage: {
    method: 'GET',
    path: '/api/health/storage',
    upstream: 'gateway',
    access: 'system:read',
    summary: "The size of this service's own database. The gateway has none",
    response: z.object({ storage: storageSchema.nullable() }),
  },
  getSystemHealth: {
    method: 'GET',
    path: '/api/system-health',
    upstream: 'gateway',
    access: 'system:read',
    summary: 'The state of every service, of Kafka and its consumers, and of MongoDB',
    response: systemHealthSchema,
  },
  getMetrics: {
    method: 'GET',
    path: '/metrics',
    upstream: 'gateway',
    access: 'system:read',
    summary: 'Counters, in the Prometheus text format',
    response: z.string(),
  },
  getOpenApi: {
    method: 'GET',
    path: '/api/openapi.json',
    upstream: 'gateway',
    access: 'public',
    summary: 'This document',
    response: z.record(z.string(), z.unknown()),
  },
} as const satisfies Record<string, RouteSpec>;
