export { DocumentEditor } from './document-editor';
export { isNestedObject } from './save-value';
