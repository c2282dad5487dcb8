import { listOf } from '../documents/document';
import { type Json, jsonAt } from '../json';
import { image } from './image';
import { type Kind, plainKind } from './kind';
import { mentionsOfFiles } from './mentions';
import { hasObjects, MARKER } from './saved';

export const autoAtlas: Kind = {
  ...plainKind('auto-atlas', 'cc.SpriteAtlas', '1.0.8'),
  ...MARKER,
  extensions: '.pac',
  alwaysUsed: true,
  packs: image.importer,
  keeps: () => true,
};

/** Not every plist is an atlas or a particle system: iOS keeps service keys in them. */
function hasKeys(xml: Json | undefined, ...keys: string[]): boolean {
  return keys.every((key) => listOf(jsonAt(xml, 'plist', 'dict', 'key')).includes(key));
}

const PLIST: Partial<Kind> = {
  extensions: '.plist',
  needsCreator: true,
  mentions: mentionsOfFiles,
  refersByPath: true,
};

export const spriteSheet: Kind = {
  ...plainKind('sprite-atlas', 'cc.SpriteAtlas', '1.0.8'),
  ...PLIST,
  recognises: ({ xml, json }) => hasKeys(xml, 'frames', 'metadata') || hasObjects(json, 'frames', 'meta'),
};

export const particles: Kind = {
  ...plainKind('particle', 'cc.ParticleAsset', '1.0.2'),
  ...PLIST,
  claims: (text) => text.includes('maxParticles'),
  recognises: ({ xml }) => hasKeys(xml, 'maxParticles'),
};
