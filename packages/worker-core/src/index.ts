export { isScript, isUnder } from './assets/entries';
export * from './context';
export * from './editor/port';
export * from './host';
export * from './hosts/file-assets';
export * from './hosts/file-host';
export { requireWritable } from './hosts/write-file';
export * from './run-action';
export * from './worker';
