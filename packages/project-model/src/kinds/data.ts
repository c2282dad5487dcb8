import { type ParseError, parse } from 'jsonc-parser';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import type { Json } from '../json';
import { type Kind, plainKind, withSourceFile } from './kind';
import { type Import, imported, importNative } from './library';
import { mentionsInJson, mentionsOfFiles, mentionsOfUuids } from './mentions';

const SPINE_PAGE = /^size: ?\d+, ?\d+/m;

/** Creator takes comments and trailing commas. */
function parseLenient({ text, asset }: Import): Json {
  const strict = attempt(() => parseJsonText(text(), asset.url));
  if (!(strict instanceof ModelError)) return strict;
  const errors: ParseError[] = [];
  const value = parse(text(), errors, { allowTrailingComma: true });
  if (errors.length > 0) throw strict;
  return value;
}

/** What a file is when no other kind has its extension. */
export const anyFile: Kind = {
  ...plainKind('*', 'cc.Asset'),
  libraryFiles: withSourceFile,
  import: importNative,
};

export const text: Kind = {
  ...plainKind('text', 'cc.TextAsset', '1.0.1'),
  extensions: '.md .html .htm .css .ini .conf',
  import: (file) => imported(file, { text: file.text() }),
};

export const table: Kind = {
  ...text,
  extensions: '.txt .csv .xml .yaml .yml',
  mentions: (content, url) => ({
    ...mentionsOfUuids(content, url),
    files: SPINE_PAGE.test(content) ? mentionsOfFiles(content, url).files : [],
  }),
};

export const json: Kind = {
  ...plainKind('json', 'cc.JsonAsset', '2.0.1'),
  extensions: '.json',
  import: (file) => imported(file, { json: parseLenient(file) }),
  // Creator's parser is lenient, so a file that is closed counts as whole.
  mentions: (content, url) => ({
    ...mentionsOfFiles(content, url),
    ...mentionsInJson(content, url, /[\]}]\s*$/),
  }),
  keeps: (name) => name === 'json5',
};

export const buffer: Kind = {
  ...plainKind('buffer', 'cc.BufferAsset', '1.0.3'),
  extensions: '.bin',
  import: importNative,
  libraryFiles: withSourceFile,
};
