import { authRoutes } from './auth';
import { correlationRoutes } from './correlation';
import { eventRoutes } from './events';
import { shipperRoutes } from './shippers';
import { sourceRoutes } from './sources';
import { systemRoutes } from './system';

export const routes = {
  ...authRoutes,
  ...eventRoutes,
  ...sourceRoutes,
  ...shipperRoutes,
  ...correlationRoutes,
  ...systemRoutes,
};
export type Routes = typeof routes;

export * from './request';
export * from './route';
