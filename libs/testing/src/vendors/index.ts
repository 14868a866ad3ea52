export * from './defender-for-cloud';
export * from './entra-tenant';
export * from './log-api';
export * from './microsoft-365';
export * from './relay';
export * from './security-hub';
export * from './stand-in-vendor';
