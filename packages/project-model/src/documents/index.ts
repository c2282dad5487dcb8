export { CocosDocument, indexOf, linkTo, listOf } from './document';
export { hasMergeMarkers, parseJsonText, rewriteJsonText } from './json-text';
