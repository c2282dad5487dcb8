import { CocosDocument } from '../documents/document';
import type { Parser } from '../files/source';
import { utf8Text } from '../files/text';

export const DOCUMENT: Parser<CocosDocument> = {
  budget: 96 * 1024 * 1024,
  parse: (file, url, _path, earlier) =>
    file instanceof CocosDocument ? file : CocosDocument.parse(url, utf8Text(file, url), earlier),
};
