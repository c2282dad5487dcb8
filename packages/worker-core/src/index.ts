export * from './context';
export * from './host';
export * from './hosts/file-host';
export * from './run-action';
export * from './worker';
