import { authRoutes } from './auth';
import { correlationRoutes } from './correlation';
import { eventRoutes } from './events';
import { systemRoutes } from './system';

export const routes = { ...authRoutes, ...eventRoutes, ...correlationRoutes, ...systemRoutes };
export type Routes = typeof routes;

export * from './request';
export * from './route';
