import { type Kind, plainKind, withSourceFile } from './kind';
import { mentionsInJson, mentionsOfFiles, mentionsOfUuids } from './mentions';

const SPINE_PAGE = /^size: ?\d+, ?\d+/m;

/** What a file is when no other kind has its extension. */
export const anyFile: Kind = { ...plainKind('*', 'cc.Asset'), libraryFiles: withSourceFile };

export const text: Kind = {
  ...plainKind('text', 'cc.TextAsset', '1.0.1'),
  extensions: '.md .html .htm .css .ini .conf',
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
  libraryFiles: withSourceFile,
};
