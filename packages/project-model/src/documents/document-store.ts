import { join, posix } from 'node:path';
import type { Asset, AssetIndex } from '../assets/types';
import { ModelError } from '../errors';
import { type Epoch, FileCache } from '../project/file-cache';
import { requireUtf8 } from '../project/utf8';
import type { PrefabSource } from '../tree/expand';
import { SceneTree } from '../tree/scene-tree';
import { CocosDocument } from './document';

const CACHED_BYTES = 96 * 1024 * 1024;

export function isDocumentAsset(asset: Asset): boolean {
  return asset.parent === undefined && /\.(scene|prefab)$/.test(asset.url);
}

interface CachedTree {
  tree: SceneTree;
  /** What each prefab was when the tree was built. */
  prefabs: Map<string, ReturnType<PrefabSource>>;
}

/** A project's scenes and prefabs as they are on disk now. */
export class DocumentStore {
  private readonly files: FileCache<{ text: string; document?: CocosDocument }>;
  private readonly trees = new WeakMap<CocosDocument, CachedTree>();

  constructor(private readonly project: Epoch & { root: string; assets: AssetIndex }) {
    this.files = new FileCache(project, (text) => ({ text }), CACHED_BYTES);
  }

  /** The scenes and prefabs under `assets/`. */
  assets(): Asset[] {
    return this.project.assets.all().filter((asset) => asset.origin === 'project' && isDocumentAsset(asset));
  }

  /** The same object for as long as the file stays the same. One pass over every file is faster if it `keep`s none. */
  read(asset: Asset, keep: boolean = true): CocosDocument {
    const document = asset.path === undefined ? undefined : this.readPath(asset.path, asset.url, keep);
    if (!document) throw new ModelError('ASSET_NOT_FOUND', `${asset.url} has no file in this project.`);
    return document;
  }

  /** Shared between callers: edit through a `DocumentEditor`, which has a tree of its own. */
  tree(document: CocosDocument): SceneTree {
    const cached = this.trees.get(document);
    if (cached && [...cached.prefabs].every(([uuid, prefab]) => this.prefabs(uuid) === prefab))
      return cached.tree;
    const prefabs: CachedTree['prefabs'] = new Map();
    const tree = new SceneTree(document, (uuid) => {
      const prefab = prefabs.get(uuid) ?? this.prefabs(uuid);
      prefabs.set(uuid, prefab);
      return prefab;
    });
    this.trees.set(document, { tree, prefabs });
    return tree;
  }

  readonly prefabs: PrefabSource = (uuid) => {
    const asset = this.project.assets.byUuid(uuid);
    if (!asset) return 'missing';
    if (asset.path !== undefined && isDocumentAsset(asset))
      return this.readPath(asset.path, asset.url) ?? 'missing';
    // A model's content is in no file under assets/, but Creator's import leaves it in library/.
    const imported = this.readImported(
      join(this.project.root, 'library', uuid.slice(0, 2), `${uuid}.json`),
      asset.url,
    );
    return imported ?? `unknown:${posix.basename(asset.url, '.prefab')}`;
  };

  private readImported(path: string, url: string): CocosDocument | undefined {
    try {
      return this.readPath(path, url);
    } catch (error) {
      // Creator may be half-way through the import.
      if (error instanceof ModelError) return undefined;
      throw error;
    }
  }

  private readPath(path: string, url: string, keep: boolean = true): CocosDocument | undefined {
    const file = this.files.get(path, keep);
    if (file) file.document ??= new CocosDocument(url, requireUtf8(file.text, path, url));
    return file?.document;
  }
}
