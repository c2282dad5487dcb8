import { posix } from 'node:path';
import type { AssetIndex } from '../assets/asset-index';
import type { CocosDocument } from '../documents/document';
import { ModelError } from '../errors';
import type { FileSource } from '../files/source';
import type { Asset } from '../kinds/kind';
import { isDocumentAsset } from '../kinds/registry';
import { memoized } from '../maps';
import type { PrefabSource } from '../tree/expand';
import { SceneTree } from '../tree/scene-tree';
import { DOCUMENT } from './document-parser';
import type { ModelStore } from './model-store';

interface CachedTree {
  tree: SceneTree;
  /** What each prefab was when the tree was built. */
  prefabs: Map<string, ReturnType<PrefabSource>>;
}

const trees = new WeakMap<CocosDocument, CachedTree>();

/** A project's scenes and prefabs. */
export class DocumentStore {
  constructor(
    private readonly files: FileSource,
    private readonly index: AssetIndex,
    private readonly models: ModelStore,
  ) {}

  /** The scenes and prefabs under `assets/`. */
  assets(): Asset[] {
    return this.index.all().filter((asset) => asset.origin === 'project' && isDocumentAsset(asset));
  }

  /** The same object for as long as the file stays the same. One pass over every file is faster if it `keep`s none. */
  read(asset: Asset, keep: boolean = true): CocosDocument {
    const document =
      asset.path === undefined ? undefined : this.files.parsed(asset.path, DOCUMENT, asset.url, keep);
    if (!document) throw new ModelError('ASSET_NOT_FOUND', `${asset.url} has no file in this project.`);
    return document;
  }

  /** Shared between callers: edit through a `DocumentEditor`, which has a tree of its own. */
  tree(document: CocosDocument): SceneTree {
    const cached = trees.get(document);
    if (cached && [...cached.prefabs].every(([uuid, prefab]) => this.prefabs(uuid) === prefab))
      return cached.tree;
    const prefabs: CachedTree['prefabs'] = new Map();
    const tree = new SceneTree(document, memoized(this.prefabs, prefabs));
    trees.set(document, { tree, prefabs });
    return tree;
  }

  /** The tree of an asset's file, whatever an editor holds. */
  saved(asset: Asset): SceneTree {
    return this.tree(this.read(asset));
  }

  readonly prefabs: PrefabSource = (uuid) => {
    const asset = this.index.byUuid(uuid);
    if (!asset) return 'missing';
    if (asset.path !== undefined && isDocumentAsset(asset))
      return this.files.parsed(asset.path, DOCUMENT, asset.url) ?? 'missing';
    return this.models.prefab(asset) ?? `unknown:${posix.basename(asset.url, '.prefab')}`;
  };
}
