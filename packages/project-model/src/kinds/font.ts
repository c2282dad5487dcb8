import { win32 } from 'node:path';
import { whyNoContent } from '../files/text';
import { isJsonObject, type Json, jsonAt } from '../json';
import { lostImages, NO_WEB_PAGE } from './faults';
import { readBitmapFont } from './font-meta';
import { SPRITE_FRAME_ID } from './image-meta';
import { type Kind, plainKind } from './kind';
import { finished, type Import, imported, reference } from './library';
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
  faults(file) {
    const text = file.text();
    const lack = whyNoContent(text);
    if (lack) return [{ message: `It ${lack}.` }];
    readBitmapFont(Buffer.from(text), file.asset.url);
    return lostImages('textureUuid')(file);
  },
  needs: (content, url) => [win32.basename(String(readBitmapFont(content, url).atlasName))],
  reimport(meta, content, url, textureUuid) {
    const _fntConfig = readBitmapFont(content, url);
    return finished(meta, { _fntConfig, fontSize: _fntConfig.fontSize, textureUuid });
  },
  contents(content, url) {
    const codes = Object.keys(readBitmapFont(content, url).fontDefDictionary ?? {}).map(Number);
    const shown = codes
      .filter((code) => code >= 32 && code <= 0x10ffff)
      .map((code) => String.fromCodePoint(code));
    return { characters: shown.join('') };
  },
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
