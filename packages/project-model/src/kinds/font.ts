import { isJsonObject, type Json, jsonAt } from '../json';
import { lostImages, NO_WEB_PAGE } from './faults';
import { SPRITE_FRAME_ID } from './image-meta';
import { type Kind, plainKind } from './kind';
import { type Import, imported, reference } from './library';
import { mentionsOfFiles } from './mentions';
import { MARKER } from './saved';

const FONT_LINE = /^(info|common|page|chars?|kernings?)\s+\w+=/;

/** Creator keeps the parsed glyphs in the meta. */
function importedFont(file: Import, frame: Json | undefined): Json | undefined {
  const { fontSize, _fntConfig: fntConfig } = file.asset.userData;
  return fntConfig ? imported(file, { spriteFrame: reference(frame), fontSize, fntConfig }) : undefined;
}

export const trueTypeFont: Kind = {
  ...plainKind('ttf-font', 'cc.TTFFont', '1.0.1'),
  extensions: '.ttf',
  import: (file) => imported(file, { _native: file.name + file.extension }),
  recognises: ({ fileType = '' }) => /^([ot]tf|ttc|woff2?)$/.test(fileType),
  signature: NO_WEB_PAGE,
  libraryFiles: ({ name, ext }) => (ext ? ['.json', name + ext] : ['.json']),
};

export const bitmapFont: Kind = {
  ...plainKind('bitmap-font', 'cc.BitmapFont', '1.0.6'),
  extensions: '.fnt',
  xml: 'optional',
  import: (file) => importedFont(file, `${file.asset.userData.textureUuid}@${SPRITE_FRAME_ID}`),
  recognises: ({ text = '', xml }) =>
    isJsonObject(jsonAt(xml, 'font', 'chars')) || text.split(/\n\s*/).every((line) => FONT_LINE.test(line)),
  faults: lostImages('textureUuid'),
  needsCreator: true,
  mentions: mentionsOfFiles,
  refersByPath: true,
};

export const labelAtlas: Kind = {
  ...plainKind('label-atlas', 'cc.LabelAtlas', '1.0.1'),
  ...MARKER,
  extensions: '.labelatlas',
  import: (file) => importedFont(file, file.asset.userData.spriteFrameUuid),
  faults: lostImages('spriteFrameUuid'),
  keeps: (name) => /^(itemWidth|itemHeight|startChar)$/.test(name),
};
