export { coveringValues } from './candidates';
export * from './indicator-index';
export * from './mark';
export * from './read-indicator';
export * from './refang';
export { packShard, shardCount, shardOf, type Listing } from './shard';
export * from './too-broad';
