import { posix } from 'node:path';
import { listOf } from '../documents/document';
import { type Json, jsonAt } from '../json';
import { frameName, image, spriteFrame } from './image';
import { type Kind, plainKind } from './kind';
import { type Import, imported, reference } from './library';
import { mentionsOfFiles } from './mentions';
import { hasObjects, MARKER } from './saved';

function importedAtlas({ asset, name }: Import, frames: [name: string, uuid: string][]): Json {
  return { __type__: asset.type, content: { name, spriteFrames: frames.flat() } };
}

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
  keeps: () => true,
};

/** Not every plist is an atlas or a particle system: iOS keeps service keys in them. */
function hasKeys(xml: Json | undefined, ...keys: string[]): boolean {
  return keys.every((key) => listOf(jsonAt(xml, 'plist', 'dict', 'key')).includes(key));
}

const PLIST: Partial<Kind> = {
  extensions: '.plist',
  xml: 'always',
  needsCreator: true,
  mentions: mentionsOfFiles,
  refersByPath: true,
};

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
  recognises: ({ xml, json }) => hasKeys(xml, 'frames', 'metadata') || hasObjects(json, 'frames', 'meta'),
};

export const particles: Kind = {
  ...plainKind('particle', 'cc.ParticleAsset', '1.0.2'),
  ...PLIST,
  claims: (text) => text.includes('maxParticles'),
  import: (file) =>
    imported(file, { _native: file.extension, spriteFrame: reference(file.asset.userData.spriteFrameUuid) }),
  recognises: ({ xml }) => hasKeys(xml, 'maxParticles'),
};
