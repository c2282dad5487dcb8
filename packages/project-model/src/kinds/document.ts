import { type Asset, type Kind, plainKind } from './kind';
import { importSaved } from './library';
import { mentionsInJson } from './mentions';
import { textsOfSaved } from './saved-texts';

const DOCUMENT: Partial<Kind> = {
  format: 'document',
  import: importSaved,
  mentions: mentionsInJson,
  savedTexts: textsOfSaved,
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

/** The engine takes any end of a scene's url, with or without the extension. The shortest are first. */
export function sceneNamesOf(url: string): string[] {
  const stem = url.replace(/\.\w+$/, '');
  const parts = stem.slice('db://'.length).split('/');
  const ends = parts.map((_, index) => parts.slice(-index - 1).join('/')).flatMap((end) => [end, `/${end}`]);
  return [...ends, stem].flatMap((name) => [name, `${name}.scene`]);
}

export function isScene({ importer }: Asset): boolean {
  return importer === scene.importer;
}
