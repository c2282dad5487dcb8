import { posix, win32 } from 'node:path';
import { whyNoContent } from '../files/text';
import type { Json } from '../json';
import { anyFile } from './data';
import { type Fault, type Inspection, lostImages, missingBeside } from './faults';
import { frameName, image, spriteFrame } from './image';
import { type Kind, plainKind } from './kind';
import type { Import } from './library';
import { hasKeys, PLIST } from './plist';
import { hasObjects, MARKER } from './saved';
import { imageOfSheet, readSheet, subAssetName, withSheetFrames } from './sheet-meta';

function importedAtlas({ asset, name }: Import, frames: [name: string, uuid: string][]): Json {
  return { __type__: asset.type, content: { name, spriteFrames: frames.flat() } };
}

const PACKING: Record<string, [min: number, max: number]> = {
  maxWidth: [1, 16384],
  maxHeight: [1, 16384],
  padding: [0, 16384],
};

export const autoAtlas: Kind = {
  ...plainKind('auto-atlas', 'cc.SpriteAtlas', '1.0.8'),
  validate: MARKER.validate,
  extensions: '.pac',
  userData: () => ({
    ...{
      maxWidth: 1024,
      maxHeight: 1024,
      padding: 2,
      allowRotation: true,
      forceSquared: false,
      powerOfTwo: false,
    },
    ...{
      algorithm: 'MaxRects',
      format: 'png',
      quality: 80,
      contourBleed: true,
      paddingBleed: true,
      filterUnused: true,
    },
    ...{
      removeTextureInBundle: true,
      removeImageInBundle: true,
      removeSpriteAtlasInBundle: true,
      compressSettings: {},
    },
    textureSetting: {
      ...{ wrapModeS: 'repeat', wrapModeT: 'repeat', minfilter: 'linear', magfilter: 'linear' },
      ...{ mipfilter: 'none', anisotropy: 0 },
    },
  }),
  alwaysUsed: true,
  packs: image.importer,
  innerSettings: image.innerSettings,
  // Unpacked, but with the frames that a build gives it.
  import: (file) =>
    importedAtlas(
      file,
      file
        .packed()
        .flatMap(({ url, subAssets }) =>
          subAssets
            .filter(({ type }) => type === spriteFrame.type)
            .map(({ uuid }): [string, string] => [posix.parse(url).name, uuid]),
        ),
    ),
  faults: ({ asset: { userData } }) =>
    Object.entries(PACKING).flatMap(([name, [min, max]]) => {
      const value = userData[name] ?? min;
      const message = `Its ${name} is ${JSON.stringify(value)}, so nothing can be packed.`;
      return Number(value) >= min && Number(value) <= max
        ? []
        : { message, cure: `Set it from ${min} to ${max}.` };
    }),
  keeps: () => true,
};

/** A new export of a sheet may lack frames that its meta, and so every reference, still has. */
function sheetFaults(file: Inspection): Fault[] {
  const { asset, usersOf, hasBeside } = file;
  const text = file.text();
  const lack = whyNoContent(text);
  if (lack) return [{ message: `It ${lack}.` }];
  const sheet = readSheet(text, asset.url);
  const page = win32.basename(sheet.image);
  const names = new Set([...sheet.frames.keys()].flatMap((frame) => [frame, subAssetName(frame)]));
  const lost = asset.subAssets.flatMap((frame) => {
    const [user] = names.has(frameName(frame)) ? [] : usersOf(frame);
    const message = `It no longer has the frame ${frameName(frame)}, which ${user} uses.`;
    return user ? { message, cure: 'Export the sheet with that frame, or replace the reference.' } : [];
  });
  const isUnimported = asset.userData.textureUuid === undefined;
  const image = isUnimported && !hasBeside(page) ? [missingBeside(page)] : lostImages('textureUuid')(file);
  return [...image, ...lost];
}

export const spriteSheet: Kind = {
  ...plainKind('sprite-atlas', 'cc.SpriteAtlas', '1.0.8'),
  ...PLIST,
  claims: (text) => ['frames', 'metadata'].every((key) => text.includes(`<key>${key}</key>`)),
  needs: imageOfSheet,
  reimport: withSheetFrames,
  contents: (content, url) => ({ frames: [...readSheet(content, url).frames.keys()] }),
  import: (file) =>
    file.asset.subAssets.length > 0
      ? importedAtlas(
          file,
          file.asset.subAssets.map((frame) => [frameName(frame), frame.uuid]),
        )
      : undefined,
  faults: sheetFaults,
  recognises: ({ xml, json }) => hasKeys(xml, 'frames', 'metadata') || hasObjects(json, 'frames', 'meta'),
};

/** Neither a sheet nor particles. */
export const otherPlist: Kind = { ...anyFile, ...PLIST };
