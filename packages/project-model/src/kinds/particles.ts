import { win32 } from 'node:path';
import { lostImages } from './faults';
import { spriteFrame } from './image';
import { SPRITE_FRAME_ID } from './image-meta';
import { type Kind, plainKind } from './kind';
import { type Import, imported, partOfImage, reference } from './library';
import { hasKeys, PLIST, plistEntries } from './plist';
import { childrenOf, parseXml, textIn, xmlText } from './xml';

/** OpenGL's number for each of the engine's `BlendFactor`s, in their order. Particle editors write OpenGL's. */
const GL_BLEND_FACTORS = [0, 1, 0x302, 0x304, 0x303, 0x305, 0x300, 0x306, 0x301, 0x307];

/** Nothing for an image inside the file, which the engine decodes itself. */
function frameOf(file: Import): string | undefined {
  const entries = plistEntries(parseXml(file.text(), file.asset.url));
  const [embedded, uuid, path] = ['textureImageData', 'spriteFrameUuid', 'textureFileName'].map((key) =>
    textIn(entries.get(key)),
  );
  if (embedded) return undefined;
  if (uuid) return uuid.includes('@') ? uuid : `${uuid}@${SPRITE_FRAME_ID}`;
  // Creator looks beside the file, whatever folder is named.
  return path && partOfImage(file, win32.basename(path), spriteFrame.type).uuid;
}

function forEngine(text: string): string {
  const nodes = parseXml(text, 'The particle file');
  const entries = plistEntries(nodes);
  // The import has found the image, which the engine would otherwise try to download by its name.
  for (const key of ['textureFileName', 'spriteFrameUuid']) childrenOf(entries.get(key)).length = 0;
  for (const key of ['blendFuncSource', 'blendFuncDestination']) {
    const [value] = childrenOf(entries.get(key));
    const factor = GL_BLEND_FACTORS.indexOf(Number(value?.['#text']));
    if (value && factor >= 0) value['#text'] = String(factor);
  }
  return xmlText(nodes);
}

export const particles: Kind = {
  ...plainKind('particle', 'cc.ParticleAsset', '1.0.2'),
  ...PLIST,
  needsCreator: true,
  claims: (text) => text.includes('maxParticles'),
  import: (file) => imported(file, { _native: file.extension, spriteFrame: reference(frameOf(file)) }),
  nativeText: forEngine,
  faults(file) {
    parseXml(file.text(), file.asset.url);
    return lostImages('spriteFrameUuid')(file);
  },
  recognises: ({ xml }) => hasKeys(xml, 'maxParticles'),
};
