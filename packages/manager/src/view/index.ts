export * from './clients';
export * from './status';
