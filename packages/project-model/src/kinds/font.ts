import { isJsonObject, jsonAt } from '../json';
import { type Kind, plainKind } from './kind';
import { mentionsOfFiles } from './mentions';
import { MARKER } from './saved';

const FONT_LINE = /^(info|common|page|chars?|kernings?)\s+\w+=/;

export const trueTypeFont: Kind = {
  ...plainKind('ttf-font', 'cc.TTFFont', '1.0.1'),
  extensions: '.ttf',
  recognises: ({ fileType = '' }) => /^([ot]tf|ttc|woff2?)$/.test(fileType),
  libraryFiles: ({ name, ext }) => (ext ? ['.json', name + ext] : ['.json']),
};

export const bitmapFont: Kind = {
  ...plainKind('bitmap-font', 'cc.BitmapFont', '1.0.6'),
  extensions: '.fnt',
  recognises: ({ text = '', xml }) =>
    isJsonObject(jsonAt(xml, 'font', 'chars')) || text.split(/\n\s*/).every((line) => FONT_LINE.test(line)),
  needsCreator: true,
  mentions: mentionsOfFiles,
  refersByPath: true,
};

export const labelAtlas: Kind = {
  ...plainKind('label-atlas', 'cc.LabelAtlas', '1.0.1'),
  ...MARKER,
  extensions: '.labelatlas',
  keeps: (name) => /^(itemWidth|itemHeight|startChar)$/.test(name),
};
