export * from './predicates/condition';
export * from './predicates/field';
