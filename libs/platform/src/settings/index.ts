// An entry of its own, so that a command can check its settings without loading Nest.
export { accountSettings, mailSettings } from './accounts';
export { isLoopback } from './kinds';
export * from './misspellings';
export * from './read-settings';
export * from './secrets';
