import { z } from 'zod';
import {
  exceptionDraftSchema,
  exceptionSchema,
  listValuesSchema,
  namedListSchema,
} from '../tuning';
import { pageQuery, pageReply, successSchema, type RouteSpec } from './route';

const reading = { method: 'GET', upstream: 'correlation', access: 'rules:read' } as const;
const writing = { upstream: 'correlation', access: 'rules:write' } as const;

export const tuningRoutes = {
  listExceptions: {
    ...reading,
    path: '/api/rule-exceptions',
    summary: 'List exceptions, newest first, expired ones too',
    query: z.object({ ruleId: z.string().optional(), ...pageQuery }),
    response: z.object({
      exceptions: z.array(exceptionSchema.extend({ ruleName: z.string() })),
      ...pageReply,
    }),
  },
  createException: {
    ...writing,
    method: 'POST',
    path: '/api/rules/:id/exceptions',
    summary: 'Make a rule ignore some events, until a time',
    body: exceptionDraftSchema,
    status: 201,
    response: exceptionSchema,
  },
  deleteException: {
    ...writing,
    method: 'DELETE',
    path: '/api/rule-exceptions/:id',
    summary: 'End an exception now',
    response: successSchema,
  },
  listNamedLists: {
    ...reading,
    path: '/api/rule-lists',
    summary: 'List the named lists, and the names that rules need and nobody has set',
    response: z.object({ lists: z.array(namedListSchema), missing: z.array(z.string()) }),
  },
  setNamedList: {
    ...writing,
    method: 'PUT',
    path: '/api/rule-lists/:name',
    summary: "Set the values that Sigma's `expand` puts in place of `%name%`",
    body: z.strictObject({ values: listValuesSchema }),
    response: namedListSchema,
  },
  deleteNamedList: {
    ...writing,
    method: 'DELETE',
    path: '/api/rule-lists/:name',
    summary: 'Delete a list. Rules that need it stop running',
    response: successSchema,
  },
} as const satisfies Record<string, RouteSpec>;
