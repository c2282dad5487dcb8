import { posix } from 'node:path';
import { listOf } from '../documents/document';
import { type Json, type JsonObject, jsonAt } from '../json';
import { doubtAboutNodes, doubtAboutSettings } from '../models/agreement';
import { hierarchyOf } from '../models/hierarchy';
import type { Model } from '../models/model';
import { partsOf, takesOf } from '../models/parts';
import { fbxOptionsOf, readModel } from '../models/read';
import { subAssetId } from '../uuid';
import type { Kind, Meta } from './kind';
import { clipPartsOf } from './model-clips';

const LOOP = 2;

/** The splits that the meta has for a take are kept. */
function takeSettings(model: Model, stem: string, known: Json[]): JsonObject[] {
  return takesOf(model, stem).map(({ name, duration, clip }) => {
    const split = {
      name: clip,
      from: 0,
      to: duration,
      wrapMode: LOOP,
      previousId: subAssetId(`${clip}.animation`),
    };
    const old = known.find((take) => jsonAt(take, 'name') === name && jsonAt(take, 'duration') === duration);
    return (old as JsonObject | undefined) ?? { name, duration, fps: 30, splits: [split] };
  });
}

/**
 * The meta of a model that Creator has not imported yet, with the sub-assets that Creator will give it. It has
 * none where we cannot tell. All stay marked as not imported, so that Creator finishes the job.
 */
export function withModelParts(meta: Meta, content: Uint8Array, url: string, kinds: Kind[]): Meta {
  if (meta.imported !== false) return meta;
  const { assetFinder: _, animationImportSettings, ...settings } = meta.userData ?? {};
  const bare = { ...meta, subMetas: {}, userData: settings };
  const model = doubtAboutSettings(meta) ?? readModel({ content, fbx: fbxOptionsOf(url, settings) }, url);
  if (typeof model === 'string') return bare;
  const stem = posix.parse(url).name;
  if (doubtAboutNodes(hierarchyOf(model, stem, settings.promoteSingleRootNode === true))) return bare;
  const takes = takeSettings(model, stem, listOf(animationImportSettings));
  const { meshes, skeletons, images, textures, materials, scenes } = partsOf(model, stem);
  // The prefab keeps its id when the file is renamed.
  const prefabId = Object.values(meta.subMetas ?? {}).find(({ importer }) => importer === 'gltf-scene')?.id;
  const clips = clipPartsOf({ animationImportSettings: takes });
  const idOf = (name: string): string =>
    String(
      (name === scenes[0]?.name ? prefabId : clips.find((clip) => clip.name === name)?.id) ||
        subAssetId(name),
    );
  const uuidOf = ({ name }: { name: string }): string => `${meta.uuid}@${idOf(name)}`;
  const parts = [...meshes, ...clips, ...skeletons, ...images, ...textures, ...materials, ...scenes];
  const subMetas = parts.map(({ name, importer, userData }): [string, Meta] => {
    const id = idOf(name);
    const ver = kinds.find((kind) => kind.importer === importer)?.version ?? '1.0.0';
    const stored = { ...meta.subMetas?.[id]?.userData, ...userData };
    const part = { importer, uuid: uuidOf({ name }), displayName: '', id, name, userData: stored };
    return [id, { ...part, ver, imported: false, files: [], subMetas: {} }];
  });
  // Creator makes one of two equal ids longer.
  if (new Map(subMetas).size < parts.length) return bare;
  const lists = Object.entries({ meshes, skeletons, materials, scenes });
  const assetFinder = Object.fromEntries(lists.map(([list, members]) => [list, members.map(uuidOf)]));
  return {
    ...meta,
    subMetas: Object.fromEntries(subMetas),
    userData: { ...settings, ...(takes.length > 0 && { animationImportSettings: takes }), assetFinder },
  };
}
