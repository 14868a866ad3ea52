export * from './entra-tenant';
export * from './log-api';
export * from './relay';
export * from './stand-in-vendor';
