import { z } from 'zod';
import type { RouteSpec } from './route';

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
