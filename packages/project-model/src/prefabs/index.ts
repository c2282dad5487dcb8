export * from './linking';
export * from './overrides';
export * from './records';
export * from './twins';
export * from './users';
