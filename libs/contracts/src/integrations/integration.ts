import { z } from 'zod';
import { integrationKinds, type IntegrationKind } from './kinds';

export const problemKinds = ['network', 'authentication', 'validation'] as const;
export type ProblemKind = (typeof problemKinds)[number];

export const problemTitles: Record<ProblemKind, string> = {
  network: 'Network problem',
  authentication: 'Authentication failed. Please verify your API keys and permissions',
  validation: 'Input validation error',
};

export const problemSchema = z.object({
  kind: z.enum(problemKinds),
  message: z.string().describe('The cause, and what to do about it where that is known'),
  at: z.iso.datetime(),
});
export type Problem = z.infer<typeof problemSchema>;

const streamSchema = z.object({
  id: z.string(),
  label: z.string(),
  lastSync: z.iso.datetime().nullable().describe('When it last read all that there was'),
  problem: problemSchema.nullable().describe('Why its latest attempt failed'),
  lastError: problemSchema.nullable().describe('Its latest failure, even if that has passed'),
  retryAt: z.iso.datetime().nullable().describe('The service has asked it to wait until then'),
  stored: z.number().describe('Records, in all'),
  skipped: z.number(),
  lastSkip: z.string().nullable().describe('Why the latest of those was skipped'),
});
export type StreamHealth = z.infer<typeof streamSchema>;

export const integrationStates = [
  'connecting',
  'connected',
  'degraded',
  'failing',
  'paused',
] as const;

export const integrationSchema = z.object({
  id: z.string(),
  kind: z.enum(Object.keys(integrationKinds) as IntegrationKind[]),
  name: z.string(),
  state: z.enum(integrationStates).describe('Degraded: some of its streams fail'),
  settings: z.record(z.string(), z.unknown()).describe('Without the secrets'),
  secretsSet: z.array(z.string()).describe('The names of the secrets that it has'),
  lastSync: z.iso.datetime().nullable(),
  lastError: problemSchema.nullable(),
  streams: z.array(streamSchema),
  createdAt: z.iso.datetime(),
});
export type Integration = z.infer<typeof integrationSchema>;

export const connectionTestSchema = z.object({
  streams: z.array(
    z.object({ id: z.string(), label: z.string(), problem: problemSchema.nullable() }),
  ),
});
export type ConnectionTest = z.infer<typeof connectionTestSchema>;

/** Why an answer that should have been JSON could not be read. */
export function describeNonJson(
  contentType: string | null | undefined,
  status: number,
  text: string,
): string {
  const [type = ''] = (contentType ?? 'no content type').split(';');
  return type.includes('json')
    ? `Invalid JSON response: ${text.slice(0, 100)}...`
    : `Expected JSON response but got ${type} (status: ${status})`;
}
