import { z } from 'zod';
import { entraAppSchema, problemKinds } from '../integrations';
import { credential } from '../integrations/fields';
import { limits } from '../limits';
import { tooLong } from '../validation';
import { successSchema, type RouteSpec } from './route';

export const graphProxyTimeoutMs = 30_000;

/** What the server and the browser may both have to say. */
export const office365Messages = {
  connected: 'Successfully connected to Office 365',
  disconnected: 'Successfully disconnected from Office 365',
  notConfigured: 'Office 365 not configured',
  timedOut: 'Request timed out while fetching Office 365 logs',
  fetchFailed: 'Failed to fetch Office 365 audit logs',
  ingested: (count: number): string =>
    count === 0
      ? 'No new Office 365 logs found for ingestion'
      : `Successfully ingested ${count} Office 365 logs`,
};

const { cloud, tenantId, clientId } = entraAppSchema.shape;

export const tenantCredentialsSchema = z.strictObject({
  tenantId,
  tenantName: z.string().trim().max(200, tooLong(200)).optional(),
  clientId,
  cloud,
});
export type TenantCredentials = z.infer<typeof tenantCredentialsSchema>;

const whichTenant = {
  tenantId: tenantId.optional().describe('Needed where several tenants are configured'),
  id: z.string().max(100).optional().describe("The integration's, in place of `tenantId`"),
};

const asOneself = {
  ...whichTenant,
  accessToken: credential('Access token').describe('It goes to Microsoft Graph, and is not kept'),
};

/** No `params` is as good as empty ones, so that the answer names what is missing from them. */
const action = <Name extends string, Params extends z.ZodObject>(name: Name, params: Params) =>
  z.object({ action: z.literal(name), params: params.prefault({} as never) });

const requestSchema = z.discriminatedUnion(
  'action',
  [
    action(
      'saveCredentials',
      tenantCredentialsSchema.extend({
        cloud: cloud.unwrap().optional().describe('The saved one, or else global'),
      }),
    ),
    action('removeCredentials', z.strictObject(whichTenant)),
    action(
      'getAuditLogs',
      z.strictObject({
        ...asOneself,
        days: z.number().int().min(1).max(30).default(7),
        filter: z.string().trim().max(limits.queryLength).optional().describe('In OData'),
        top: z.number().int().min(1).max(limits.pageSize).default(25),
        skip: z.number().int().min(0).max(10_000).default(0),
      }),
    ),
    action(
      'ingestAuditLogs',
      z.strictObject({
        ...asOneself,
        next: z.string().max(8000).optional().describe('From the answer for the page before'),
      }),
    ),
  ],
  'Use saveCredentials, removeCredentials, getAuditLogs or ingestAuditLogs',
);

export const office365ConfigSchema = z.object({
  tenantId: z.string(),
  tenantName: z.string(),
  clientId: z.string(),
  lastSyncTime: z.iso.datetime(),
  isConfigured: z.boolean(),
  isConnected: z.boolean(),
});
export type Office365Config = z.infer<typeof office365ConfigSchema>;

const done = successSchema.extend({
  message: z.string(),
  id: z.string().optional().describe("The integration's"),
});

export const graphProxyReplies = {
  saveCredentials: done.extend({ localStorageConfig: office365ConfigSchema }),
  removeCredentials: done.extend({ removeFromLocalStorage: z.literal(true) }),
  getAuditLogs: done.extend({
    value: z.array(z.record(z.string(), z.unknown())).describe('Newest first'),
    error: z.enum(problemKinds).nullable().describe('Null, except in the answer of a failure'),
  }),
  ingestAuditLogs: done.extend({
    ingested: z.number().describe('Records of this page that had not been stored before'),
    skipped: z.number(),
    next: z.string().nullable(),
  }),
};

export type GraphProxyRequest = z.infer<typeof requestSchema>;
export type GraphProxyAction = GraphProxyRequest['action'];
export type GraphProxyParams<A> = Extract<GraphProxyRequest, { action: A }>['params'];
export type GraphProxyReply<A extends GraphProxyAction> = z.infer<(typeof graphProxyReplies)[A]>;

export const microsoftRoutes = {
  graphProxy: {
    method: 'POST',
    path: '/api/microsoft-graph-proxy',
    upstream: 'o365-connector',
    access: 'sources:read',
    summary:
      "Save or remove a tenant (needs sources:write), or read or ingest its directory audits with one's own token (needs events:write)",
    body: requestSchema,
    response: z.union(Object.values(graphProxyReplies)),
  },
} as const satisfies Record<string, RouteSpec>;
