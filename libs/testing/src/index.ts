export * from './client';
export * from './command';
export * from './eventually';
export * from './instance';
export * from './servers';
export * from './workspace';
export * from './database';
export * from './stream';
