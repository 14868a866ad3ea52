export * from './access';
export * from './alert';
export * from './event';
export * from './limits';
export * from './routes';
export * from './rule';
export * from './stream';
export * from './validation';
