import { posix } from 'node:path';
import { whyNoContent } from '../files/text';
import type { Json } from '../json';
import { type Fault, type Inspection, lostImages, missingBeside } from './faults';
import { frameName, image, spriteFrame } from './image';
import { type Kind, plainKind } from './kind';
import type { Import } from './library';
import { hasKeys, PLIST, plistEntries } from './plist';
import { hasObjects, MARKER } from './saved';
import { parseXml, textIn } from './xml';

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
  ...MARKER,
  extensions: '.pac',
  alwaysUsed: true,
  packs: image.importer,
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
  const entries = plistEntries(parseXml(text, asset.url));
  const page = textIn(entries.get('realTextureFileName') ?? entries.get('textureFileName'));
  const stems = [...entries.keys()].map((key) => String(key).replace(/\.\w+$/, ''));
  // Creator writes the slashes of a name as dashes.
  const names = new Set(stems.flatMap((stem) => [stem, stem.replace(/[\\/@]/g, '-')]));
  const lost = asset.subAssets.flatMap((frame) => {
    const [user] = names.has(frameName(frame)) ? [] : usersOf(frame);
    const message = `It no longer has the frame ${frameName(frame)}, which ${user} uses.`;
    return user ? { message, cure: 'Export the sheet with that frame, or replace the reference.' } : [];
  });
  const isUnimported = asset.userData.textureUuid === undefined;
  const image =
    isUnimported && page !== undefined && !hasBeside(page)
      ? [missingBeside(page)]
      : lostImages('textureUuid')(file);
  return [...image, ...lost];
}

export const spriteSheet: Kind = {
  ...plainKind('sprite-atlas', 'cc.SpriteAtlas', '1.0.8'),
  ...PLIST,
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
