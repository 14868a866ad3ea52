import { authRoutes } from './auth';
import { correlationRoutes } from './correlation';
import { eventRoutes } from './events';
import { savedSearchRoutes } from './saved-searches';
import { searchRoutes } from './search';
import { shipperRoutes } from './shippers';
import { sourceRoutes } from './sources';
import { systemRoutes } from './system';

export const routes = {
  ...authRoutes,
  ...eventRoutes,
  ...searchRoutes,
  ...savedSearchRoutes,
  ...sourceRoutes,
  ...shipperRoutes,
  ...correlationRoutes,
  ...systemRoutes,
};
export type Routes = typeof routes;

export * from './request';
export * from './route';
export type { SavedSearch } from './saved-searches';
export type { EventFilterQuery } from './search';
