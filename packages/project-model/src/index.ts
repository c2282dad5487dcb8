export * from './assets/types';
export * from './classes/types';
export * from './documents/json-text';
export * from './errors';
export * from './json';
export * from './project/file-cache';
export * from './uuid';
