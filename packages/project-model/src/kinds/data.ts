import JSON5 from 'json5';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import type { Json } from '../json';
import { faultsOfImport } from './faults';
import { type Kind, plainKind, withSourceFile } from './kind';
import { type Import, imported, importNative } from './library';
import { mentionsInJson, mentionsOfAnything, mentionsOfFiles, mentionsOfUuids } from './mentions';
import { textsOfTable } from './saved-texts';

/** Spine 4 indents this line. */
const SPINE_PAGE = /^[ \t]*size: ?\d+, ?\d+/m;

/** Creator reads JSON5. */
function parseLenient({ text, asset }: Import): Json {
  const strict = attempt(() => parseJsonText(text(), asset.url));
  if (!(strict instanceof ModelError)) return strict;
  try {
    return JSON5.parse(text());
  } catch {
    throw strict;
  }
}

/** What a file is when no other kind has its extension. */
export const anyFile: Kind = {
  ...plainKind('*', 'cc.Asset'),
  libraryFiles: withSourceFile,
  import: importNative,
  mentions: mentionsOfAnything,
};

export const text: Kind = {
  ...plainKind('text', 'cc.TextAsset', '1.0.1'),
  extensions: '.md',
  import: (file) => imported(file, { text: file.text() }),
};

export const page: Kind = {
  ...text,
  extensions: '.html .htm .css .ini .conf',
  mentions: mentionsOfAnything,
  savedTexts: textsOfTable,
};

export const table: Kind = {
  ...text,
  extensions: '.txt .csv .xml .yaml .yml',
  savedTexts: textsOfTable,
  mentions: (content, url) => ({
    ...mentionsOfUuids(content, url),
    files: SPINE_PAGE.test(content) || !/\.txt$/i.test(url) ? mentionsOfFiles(content, url).files : [],
  }),
};

export const json: Kind = {
  ...plainKind('json', 'cc.JsonAsset', '2.0.1'),
  extensions: '.json',
  import: (file) => imported(file, { json: parseLenient(file) }),
  faults: faultsOfImport(parseLenient),
  // Creator's parser is lenient, so a file that is closed counts as whole.
  mentions: (content, url) => ({
    ...mentionsOfFiles(content, url),
    ...mentionsInJson(content, url, /[\]}]\s*$/),
  }),
  savedTexts: textsOfTable,
  keeps: (name) => name === 'json5',
};

export const buffer: Kind = {
  ...plainKind('buffer', 'cc.BufferAsset', '1.0.3'),
  extensions: '.bin',
  // FairyGUI's packages.
  companions: (stem) => [0, 1, 2, 3].map((index) => `${stem}_atlas${index}.png`),
  import: importNative,
  libraryFiles: withSourceFile,
};
