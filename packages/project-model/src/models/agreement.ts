import { listOf } from '../documents/document';
import { type Json, type JsonObject, jsonAt } from '../json';
import type { Hierarchy } from './hierarchy';
import type { Model } from './model';
import { partsOf } from './parts';

// Whether Creator's import of a model is sure to be ours. Each function gives the reason why not, or nothing.

/** The oldest and newest importers whose output we have compared with ours. */
const VERSIONS = ['2.0.14', '2.3.14'] as const;
const RECENT_VERSION = '2.3.13';
const JOINTS_IN_ONE_PIECE = 30;

function isBefore(version: string, other: string): boolean {
  return version.localeCompare(other, 'en', { numeric: true }) < 0;
}

export function doubtAboutSettings({ ver, userData }: JsonObject): string | undefined {
  const at = (path: string): Json | undefined => jsonAt(userData, ...path.split('.'));
  const version = String(ver);
  if (isBefore(version, VERSIONS[0]) || isBefore(VERSIONS[1], version))
    return `its importer's version is ${version}`;
  const unhandled = {
    legacyFbxImporter: at('legacyFbxImporter'),
    'fbx.unitConversion': at('fbx.unitConversion') === 'hierarchy-level',
    lods: at('lods.enable'),
    meshOptimizer: at('meshOptimizer') === true || at('meshOptimizer.enable'),
    meshSimplify: at('meshSimplify.enable'),
    disableMeshSplit: at('disableMeshSplit') === false,
    redirectMaterialMap: at('redirectMaterialMap'),
  };
  const setting = Object.entries(unhandled).find(([, isOn]) => isOn)?.[0];
  return setting && `it has the import setting ${setting}`;
}

export function doubtAboutNodes({ root, nodes, sockets }: Hierarchy): string | undefined {
  if (root.children.some(({ name }) => /LOD\d+$/i.test(name))) return 'it has levels of detail';
  // The importer finds the nodes that it moves by their paths.
  const tops = root.children.map(({ name }) => name);
  const isAmbiguous =
    new Set(tops).size < tops.length || [...nodes.values()].some(({ name }) => name.includes('/'));
  return sockets.length > 0 && isAmbiguous
    ? 'it has meshes on bones, and paths that are not unique'
    : undefined;
}

/** The meta records what the last import made. If that is not what we read, the file has changed or we misread it. */
export function doubtAboutParts(model: Model, stem: string, meta: JsonObject): string | undefined {
  const { importer, ver, subMetas, userData } = meta;
  const isOld = isBefore(String(ver), RECENT_VERSION);
  const splitsSkins = isOld && jsonAt(userData, 'disableMeshSplit') !== true;
  const mayBeLarge =
    model.skins.length > 0
      ? model.skins.some(({ joints }) => joints.length > JOINTS_IN_ONE_PIECE)
      : model.meshes.some(({ hasJoints }) => hasJoints);
  if (splitsSkins && mayBeLarge) return `its importer, of version ${ver}, may have split its skinned meshes`;
  // These add to a mesh's name.
  const renamesMeshes = importer === 'fbx' && (isOld || jsonAt(userData, 'fbx', 'matchMeshNames') === false);
  const parts = partsOf(model, stem);
  for (const list of ['meshes', 'skeletons', 'materials', 'scenes'] as const) {
    const uuids = listOf(jsonAt(userData, 'assetFinder', list));
    if (uuids.length !== parts[list].length)
      return `its meta lists ${uuids.length} ${list} where the file has ${parts[list].length}`;
    // Those are files of their own, which may have been renamed.
    if (list === 'materials' && jsonAt(userData, 'dumpMaterials')) continue;
    for (const [place, part] of parts[list].entries()) {
      const stored = jsonAt(subMetas, String(uuids[place]).split('@')[1] ?? '');
      const name = jsonAt(stored, 'name');
      if (name !== part.name && !(name && list === 'meshes' && renamesMeshes))
        return `its meta has ${name ?? 'nothing'} where the file has ${part.name}`;
      for (const [key, value] of Object.entries(part.userData)) {
        const other = jsonAt(stored, 'userData', key) ?? value;
        if (other !== value) return `its meta has ${key} ${other} for ${name} where the file has ${value}`;
      }
    }
  }
  const takes = listOf(jsonAt(userData, 'animationImportSettings')).length;
  const { length } = model.animations;
  return takes === length ? undefined : `its meta lists ${takes} animations where the file has ${length}`;
}
