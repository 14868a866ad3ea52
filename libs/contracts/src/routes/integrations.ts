import { z } from 'zod';
import {
  connectionTestSchema,
  familySettings,
  integrationSchema,
  type IntegrationFamily,
} from '../integrations';
import { pageQuery, pageReply, successSchema, type RouteSpec, type Upstream } from './route';

const changesSchema = z
  .record(z.string(), z.unknown())
  .describe('Settings to change. One that is left out is kept, secrets too, and null removes one');

const listReply = { integrations: z.array(integrationSchema), ...pageReply };

/** Every family has the same routes, on the service that runs it. */
function routesOf<Settings extends z.ZodType>(
  family: IntegrationFamily,
  settings: Settings,
  upstream: Exclude<Upstream, 'gateway'>,
  noun: string,
) {
  const path = `/api/integrations/${family}`;
  const changing = { upstream, access: 'sources:write' } as const;
  const testing = { ...changing, method: 'POST', response: connectionTestSchema } as const;
  return {
    list: {
      method: 'GET',
      path,
      upstream,
      access: 'sources:read',
      summary: `List each ${noun}, with the health of its streams`,
      query: z.object(pageQuery),
      response: z.object(listReply),
    },
    create: {
      ...changing,
      method: 'POST',
      path,
      summary: `Add a ${noun}. It starts to collect within seconds`,
      body: settings,
      status: 201,
      response: integrationSchema,
    },
    update: {
      ...changing,
      method: 'PATCH',
      path: `${path}/:id`,
      summary: `Change, pause or resume a ${noun}`,
      body: changesSchema,
      response: integrationSchema,
    },
    remove: {
      ...changing,
      method: 'DELETE',
      path: `${path}/:id`,
      summary: `Delete a ${noun} with its secrets and what it keeps. Its events stay`,
      response: successSchema,
    },
    sync: {
      ...changing,
      method: 'POST',
      path: `${path}/:id/sync`,
      summary: `Have a ${noun} collect now, unless its service has asked it to wait`,
      status: 202,
      response: successSchema,
    },
    test: {
      ...testing,
      path: `${path}/test`,
      summary: `Try each stream of a new ${noun} with a real call, and store nothing`,
      body: settings,
    },
    retest: {
      ...testing,
      path: `${path}/:id/test`,
      summary: `Try each stream of a ${noun} with a real call, with changes that are not saved`,
      body: changesSchema,
    },
  } as const satisfies Record<string, RouteSpec>;
}

export const familyRoutes = {
  microsoft: routesOf(
    'microsoft',
    familySettings.microsoft,
    'o365-connector',
    'Microsoft 365 tenant',
  ),
  cloud: routesOf('cloud', familySettings.cloud, 'ingestion', 'cloud account'),
  feeds: routesOf('feeds', familySettings.feeds, 'threat-feed', 'threat feed'),
};
const { microsoft, cloud, feeds } = familyRoutes;

export const integrationRoutes = {
  listIntegrations: {
    method: 'GET',
    path: '/api/integrations',
    upstream: 'gateway',
    access: 'sources:read',
    summary: 'List the integrations of every service, oldest first',
    query: z.object(pageQuery),
    response: z.object({
      ...listReply,
      unavailable: z.array(z.string()).describe('Services that did not answer, and are left out'),
    }),
  },
  listTenants: microsoft.list,
  createTenant: microsoft.create,
  updateTenant: microsoft.update,
  deleteTenant: microsoft.remove,
  syncTenant: microsoft.sync,
  testNewTenant: microsoft.test,
  testTenant: microsoft.retest,
  listCloudAccounts: cloud.list,
  createCloudAccount: cloud.create,
  updateCloudAccount: cloud.update,
  deleteCloudAccount: cloud.remove,
  syncCloudAccount: cloud.sync,
  testNewCloudAccount: cloud.test,
  testCloudAccount: cloud.retest,
  listFeeds: feeds.list,
  createFeed: feeds.create,
  updateFeed: feeds.update,
  deleteFeed: feeds.remove,
  syncFeed: feeds.sync,
  testNewFeed: feeds.test,
  testFeed: feeds.retest,
} as const satisfies Record<string, RouteSpec>;
