import { CocosDocument } from '../documents/document';
import type { Parser } from '../files/source';
import { utf8Text } from '../files/text';

export const DOCUMENT: Parser<CocosDocument> = {
  budget: 96 * 1024 * 1024,
  parse: (file, url) => (file instanceof CocosDocument ? file : new CocosDocument(url, utf8Text(file, url))),
};
