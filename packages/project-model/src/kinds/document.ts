import { type Asset, type Kind, plainKind } from './kind';
import { importSaved } from './library';
import { mentionsInJson } from './mentions';

const DOCUMENT: Partial<Kind> = {
  format: 'document',
  import: importSaved,
  mentions: mentionsInJson,
  selfContainedMeta: true,
};

export const scene: Kind = {
  ...plainKind('scene', 'cc.SceneAsset', '1.1.50'),
  ...DOCUMENT,
  extensions: '.scene .fire',
  // Any scene can be loaded by name.
  alwaysUsed: true,
  keeps: (name) => name === 'asyncLoadAssets',
};

export const prefab: Kind = {
  ...plainKind('prefab', 'cc.Prefab', '1.1.50'),
  ...DOCUMENT,
  extensions: '.prefab',
  nameData: (name) => ({ syncNodeName: name }),
  keeps: (name) => name === 'persistent',
};

export function isScene({ importer }: Asset): boolean {
  return importer === scene.importer;
}
