export * from './cloud';
export * from './feeds';
export * from './integration';
export * from './kinds';
export * from './microsoft';
