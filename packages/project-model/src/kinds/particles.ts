import { posix } from 'node:path';
import { lostImages } from './faults';
import { spriteFrame } from './image';
import { SPRITE_FRAME_ID } from './image-meta';
import { type Kind, plainKind } from './kind';
import { type Import, imported, partOfImage, pathInXml, reference } from './library';
import { hasKeys, PLIST } from './plist';

/** OpenGL's number for each of the engine's `BlendFactor`s, in their order. Particle editors write OpenGL's. */
const GL_BLEND_FACTORS = [0, 1, 0x302, 0x304, 0x303, 0x305, 0x300, 0x306, 0x301, 0x307];

/** A key with its value, which is the second group. The plist is one flat dictionary. */
function entry(keys: string): RegExp {
  return new RegExp(`(<key>(?:${keys})</key>\\s*<\\w+>)([^<]*)(</\\w+>)`, 'g');
}

/** Nothing for an image inside the file, which the engine decodes itself. */
function frameOf(file: Import): string | undefined {
  const text = file.text();
  const [embedded, uuid, path] = ['textureImageData', 'spriteFrameUuid', 'textureFileName'].map((key) =>
    entry(key).exec(text)?.[2]?.trim(),
  );
  if (embedded) return undefined;
  if (uuid) return uuid.includes('@') ? uuid : `${uuid}@${SPRITE_FRAME_ID}`;
  // Creator looks beside the file, whatever folder is named.
  return path && partOfImage(file, posix.basename(pathInXml(path)), spriteFrame.type).uuid;
}

export const particles: Kind = {
  ...plainKind('particle', 'cc.ParticleAsset', '1.0.2'),
  ...PLIST,
  claims: (text) => text.includes('maxParticles'),
  import: (file) => imported(file, { _native: file.extension, spriteFrame: reference(frameOf(file)) }),
  // The import has found the image, which the engine would otherwise try to download by its name.
  nativeText: (text) =>
    text
      .replace(entry('textureFileName|spriteFrameUuid'), '')
      .replace(entry('blendFuncSource|blendFuncDestination'), (whole, start, value, end) => {
        const factor = GL_BLEND_FACTORS.indexOf(Number(value));
        return factor < 0 ? whole : start + factor + end;
      }),
  faults: lostImages('spriteFrameUuid'),
  recognises: ({ xml }) => hasKeys(xml, 'maxParticles'),
};
