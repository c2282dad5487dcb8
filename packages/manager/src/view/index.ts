export * from './clients';
export * from './parts';
export * from './texts';
