export * from './read-indicator';
export * from './refang';
export { shardCount, shardOf } from './shard';
export * from './too-broad';
export * from './sorted';
