import { z } from 'zod';
import { alertSchema, alertStatusSchema } from '../alert';
import { entityKinds } from '../entity';
import { ruleDefinitionSchema, ruleSchema, ruleSeveritySchema } from '../rule';
import { instantSchema, pageQuery, pageReply, successSchema, type RouteSpec } from './route';

const search = z.string().max(200).optional().describe('Text to look for, in any letter case');

export const correlationRoutes = {
  getEngine: {
    method: 'GET',
    path: '/api/correlation-engine',
    upstream: 'correlation',
    access: 'rules:read',
    summary: 'Say whether both stages of correlation are running. Events wait while they are not',
    response: z.object({ status: z.enum(['active', 'initializing']) }),
  },
  listRules: {
    method: 'GET',
    path: '/api/rules',
    upstream: 'correlation',
    access: 'rules:read',
    summary: 'List rules by name',
    query: z.object({
      search,
      severity: ruleSeveritySchema.optional(),
      status: z.enum(['active', 'inactive']).optional(),
      ...pageQuery,
    }),
    response: z.object({ rules: z.array(ruleSchema), ...pageReply }),
  },
  getRule: {
    method: 'GET',
    path: '/api/rules/:id',
    upstream: 'correlation',
    access: 'rules:read',
    summary: 'One rule',
    response: ruleSchema,
  },
  createRule: {
    method: 'POST',
    path: '/api/rules',
    upstream: 'correlation',
    access: 'rules:write',
    summary: 'Create a rule. It applies to every event accepted after this answer',
    body: ruleDefinitionSchema,
    status: 201,
    response: ruleSchema,
  },
  replaceRule: {
    method: 'PUT',
    path: '/api/rules/:id',
    upstream: 'correlation',
    access: 'rules:write',
    summary: 'Replace a rule. A change to its logic starts its counting afresh',
    body: ruleDefinitionSchema,
    response: ruleSchema,
  },
  switchRule: {
    method: 'PATCH',
    path: '/api/rules/:id',
    upstream: 'correlation',
    access: 'rules:write',
    summary: 'Activate or deactivate a rule',
    body: z.strictObject({ isActive: z.boolean() }),
    response: ruleSchema,
  },
  deleteRule: {
    method: 'DELETE',
    path: '/api/rules/:id',
    upstream: 'correlation',
    access: 'rules:write',
    summary: 'Delete a rule. Its alerts stay',
    response: successSchema,
  },
  listAlerts: {
    method: 'GET',
    path: '/api/alerts',
    upstream: 'correlation',
    access: 'alerts:read',
    summary: 'List alerts, newest first',
    query: z.object({
      search,
      ruleId: z.string().optional(),
      severity: ruleSeveritySchema.optional(),
      status: alertStatusSchema.optional(),
      entity: z
        .string()
        .regex(new RegExp(`^(${entityKinds.join('|')}):`), 'Use user:NAME, host:NAME or address:IP')
        .optional()
        .describe('Such as `user:mira`: named in its group or its evidence, in any letter case'),
      from: instantSchema.optional().describe('Its last event is at or after this time'),
      to: instantSchema.optional().describe('Its first event is at or before this time'),
      relatedLogs: z
        .stringbool()
        .optional()
        .describe('False leaves them out, which makes a page far smaller'),
      ...pageQuery,
    }),
    response: z.object({ alerts: z.array(alertSchema), ...pageReply }),
  },
  countNewAlerts: {
    method: 'GET',
    path: '/api/alerts/summary',
    upstream: 'correlation',
    access: 'alerts:read',
    summary: 'Count the alerts that are still new, by severity',
    response: z.object({ new: z.record(ruleSeveritySchema, z.number()) }),
  },
  getAlert: {
    method: 'GET',
    path: '/api/alerts/:id',
    upstream: 'correlation',
    access: 'alerts:read',
    summary: 'One alert',
    response: alertSchema,
  },
  updateAlert: {
    method: 'PATCH',
    path: '/api/alerts/:id',
    upstream: 'correlation',
    access: 'alerts:write',
    summary: "Change an alert's status or assignee. Only an administrator can reopen one",
    body: z.strictObject({
      status: alertStatusSchema.optional(),
      assignedTo: z.string().trim().min(1).max(254).nullable().optional(),
    }),
    response: alertSchema,
  },
  addAlertNote: {
    method: 'POST',
    path: '/api/alerts/:id/notes',
    upstream: 'correlation',
    access: 'alerts:write',
    summary: 'Add an investigation note',
    body: z.strictObject({ text: z.string().trim().min(1).max(5000) }),
    status: 201,
    response: alertSchema,
  },
  removeDemoAlerts: {
    method: 'DELETE',
    path: '/api/demo/alerts',
    upstream: 'correlation',
    access: 'demo:write',
    summary: 'Remove the alerts that the demo source caused',
    response: successSchema,
  },
} as const satisfies Record<string, RouteSpec>;
