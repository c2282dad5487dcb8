export { CocosDocument, indexOf, linkTo, listOf } from './document';
export { parseJsonText, rewriteJsonText } from './json-text';
