import { z } from 'zod';
import type { RouteSpec } from './route';

export const retentionKinds = ['events', 'deadLetters'] as const;
export type RetentionKind = (typeof retentionKinds)[number];

const period = z.object({
  days: z.number(),
  defaultDays: z.number(),
  isDefault: z.boolean().describe('Nobody has chosen, so it follows the default'),
});
const retentionSchema = z.object({ events: period, deadLetters: period });

function days(most: number) {
  const problem = `Enter a whole number of days, from 1 to ${most.toLocaleString('en')}.`;
  return z
    .number(problem)
    .int(problem)
    .min(1, problem)
    .max(most, problem)
    .nullable()
    .optional()
    .describe('Days. Null goes back to the default');
}

export const retentionRoutes = {
  getRetention: {
    method: 'GET',
    path: '/api/retention',
    upstream: 'ingestion',
    access: 'system:read',
    summary: 'Say how long events and dead letters are kept',
    response: retentionSchema,
  },
  updateRetention: {
    method: 'PATCH',
    path: '/api/retention',
    upstream: 'ingestion',
    access: 'security:write',
    summary: 'Change how long they are kept. What is older is deleted within ten minutes',
    body: z.strictObject({ events: days(36_500), deadLetters: days(30) }),
    response: retentionSchema,
  },
} as const satisfies Record<string, RouteSpec>;
