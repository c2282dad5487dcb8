import { indexOf, listOf } from '../documents/document';
import { attempt, ModelError } from '../errors';
import { isLfsPointer } from '../files/text';
import type { Json } from '../json';
import type { Asset } from '../kinds/kind';
import { mentionsInJson } from '../kinds/mentions';
import { isModel } from '../kinds/model';
import { isCode, isDocumentAsset, kindOf } from '../kinds/registry';
import { ownInstances } from '../prefabs/records';
import { importAsset } from '../project/import-asset';
import { importModelPart } from '../project/import-model-part';
import type { Project } from '../project/project';
import type { SceneTree } from '../tree/scene-tree';
import { forEachReference } from '../tree/values';

/** An asset in the form that a build starts from. */
export interface Built {
  /** What comes into a build with it. */
  needs: Asset[];
  /** A scene or prefab. A build expands its instances, unless one has an added component or a `persistent` prefab. */
  tree?: SceneTree;
  data?: Json;
  /** The part of a model that is no JSON. */
  native?: Buffer;
  /** Why it may need more. */
  unknown?: string;
}

function ofTree({ assets }: Project, tree: SceneTree): { uuids: string[]; unknown?: string } {
  const uuids: string[] = [];
  // What deleted nodes have left in the file is shipped too, and an instance among that keeps its prefab.
  const live = new Set(tree.root.subtree().map(({ element }) => element));
  const saved = tree.document.elements.filter(({ __type__: type, root, instance }) =>
    type === 'cc.PrefabInfo' ? instance && !live.has(indexOf(root)) : type !== 'CCPropertyOverrideInfo',
  );
  for (const values of [...tree.root.objects().map(({ fields }) => fields), ...saved])
    forEachReference(values, (target) => typeof target === 'string' && uuids.push(target));
  for (const { prefabUuid, document, element } of ownInstances(tree)) {
    const hasAdded = listOf(document.elements[element]?.mountedComponents).length > 0;
    if (hasAdded || assets.byUuid(prefabUuid)?.userData.persistent) uuids.push(prefabUuid);
  }
  const unseen = tree.nodes().find(({ instance }) => instance?.content === 'unknown');
  return {
    uuids,
    unknown: unseen && `${tree.document.url} holds a model that cannot be read, ${unseen.path}.`,
  };
}

function read(project: Project, asset: Asset): Built {
  const { assets, documents, models, references } = project;
  const found = (uuids: string[]): Asset[] =>
    [...new Set(uuids)].flatMap((uuid) => assets.byUuid(uuid) ?? []);
  const isSaved = asset.origin !== 'builtin' && isDocumentAsset(asset);
  const document = isSaved
    ? documents.read(asset)
    : asset.parent && asset.type === 'cc.Prefab' && models.prefab(asset);
  if (document) {
    const tree = documents.tree(document);
    const { uuids, unknown } = ofTree(project, tree);
    return { tree, needs: found(uuids), unknown };
  }
  const { path, parent, type, subAssets, url } = asset;
  const model = parent && isModel(parent) && path ? models.read(parent) : undefined;
  if (typeof model === 'string') return { needs: [], unknown: model };
  if (path && !parent && isLfsPointer(String(project.files.ends(path, 200, url)?.[0])))
    return { needs: [], unknown: `${url} is a Git LFS pointer, and its size is not counted.` };
  const part = importModelPart(project, asset);
  const data = part?.data ?? importAsset(project, asset);
  if (data !== undefined) {
    // A texture, a frame or an atlas has a form of its own, with bare uuids.
    const { links = [], hints = [] } = mentionsInJson(JSON.stringify(data), asset.url, /$/);
    const isBare = /^cc\.(Texture2D|SpriteFrame|SpriteAtlas)$/.test(asset.type);
    const uuids =
      kindOf(asset).packs || /^cc\.(Json|Text)Asset$/.test(asset.type) ? [] : isBare ? hints : links;
    return { data, native: part?.native, needs: found(uuids) };
  }
  if (type === 'cc.SpriteFrame')
    return { needs: parent?.subAssets.filter((each) => each.type === 'cc.Texture2D') ?? [] };
  if (type === 'cc.Texture2D') return { needs: parent?.type === 'cc.ImageAsset' ? [parent] : [] };
  if (type === 'cc.TextureCube' && parent) return { needs: subAssets };
  const isWhole = !parent && subAssets.length === 0 && type !== 'cc.EffectAsset';
  return { needs: isWhole ? references.dependencies(asset).assets.filter(({ url }) => !isCode(url)) : [] };
}

export function builtForm(project: Project, asset: Asset): Built {
  const built = attempt(() => read(project, asset));
  return built instanceof ModelError ? { needs: [], unknown: built.message } : built;
}
