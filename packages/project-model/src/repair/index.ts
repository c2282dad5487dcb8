export * from './candidates';
export * from './renames';
export * from './saved-data';
