// The language alone, for a browser, which has no use for the regex engine and the YAML reader.
export * from '../predicates/field';
export * from './advice';
export * from './compile-query';
export * from './completion';
export * from './edit-query';
export * from './plan';
export * from './query-error';
export * from './quoting';
