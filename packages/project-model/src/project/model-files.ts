import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { LRUCache } from 'lru-cache';
import type { AssetIndex } from '../assets/asset-index';
import { parseMeta } from '../assets/metas';
import { urlFrom } from '../assets/paths';
import { META } from '../assets/walk';
import { CocosDocument, listOf } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { type FileSource, oncePerEpoch } from '../files/source';
import { type Json, jsonAt } from '../json';
import type { Asset, Meta } from '../kinds/kind';
import { modelClip } from '../kinds/model';
import { splitOf, splitsOf } from '../kinds/model-clips';
import { memoized } from '../maps';
import { doubtAboutNodes, doubtAboutParts, doubtAboutSettings } from '../models/agreement';
import { type Hierarchy, hierarchyOf } from '../models/hierarchy';
import type { Model, ModelRequest } from '../models/model';
import { rootName } from '../models/parts';
import { prefabElements } from '../models/prefab';
import { fbxOptionsOf, readModel } from '../models/read';

/** What Creator's import makes of a model. */
export interface ImportedModel {
  model: Model;
  hierarchy: Hierarchy;
  prefab: CocosDocument;
}

/** The reason, as a sentence, where we cannot tell. */
type Outcome = ImportedModel | string;

/** What is read beyond the nodes and bounds. */
type Detail = Pick<ModelRequest, 'whole' | 'moving'>;

/** A file that changed within this time could change again and keep its time stamp. */
const SETTLED_MILLISECONDS = 2500;

const known = new LRUCache<string, { outcome: Outcome; paths: string[]; stamp: string }>({
  maxSize: 1_000_000,
  sizeCalculation: ({ outcome }) => 1 + (typeof outcome === 'string' ? 0 : outcome.prefab.elements.length),
});

/** In the order of the meta's splits, which is that of the import. */
function clipUuids(file: Asset): string[] {
  const splits = splitsOf(file.userData).map(({ split }): Json => split);
  const placeOf = (clip: Asset): number => splits.indexOf(splitOf(clip)?.split ?? null);
  const clips = file.subAssets.filter((part) => part.importer === modelClip.importer && placeOf(part) >= 0);
  // Creator keeps them in an object by id, where ids that are numbers come first.
  const byId = clips.sort((a, b) => placeOf(a) - placeOf(b)).map(({ uuid }) => [uuid.split('@')[1], uuid]);
  return Object.values(Object.fromEntries(byId));
}

/** Reads a project's models from their own files, without `library/`. */
export class ModelFiles {
  private readonly outcomes: () => (file: Asset) => Outcome;
  private readonly wholes: () => (file: Asset) => Model | undefined;
  private readonly movings: () => (file: Asset) => Model | undefined;

  constructor(
    private readonly files: FileSource,
    private readonly index: AssetIndex,
  ) {
    this.outcomes = oncePerEpoch(files, () => memoized((file: Asset) => this.current(file)));
    this.wholes = oncePerEpoch(files, () => memoized((file: Asset) => this.detailed(file, { whole: true })));
    this.movings = oncePerEpoch(files, () =>
      memoized((file: Asset) => this.detailed(file, { moving: true })),
    );
  }

  /** For a model's file, or one of its sub-assets. */
  read(asset: Asset): Outcome {
    return this.outcomes()(asset.parent ?? asset);
  }

  /** With its vertices, if `read` gives it. */
  readWhole(asset: Asset): Model | undefined {
    return this.wholes()(asset.parent ?? asset);
  }

  /** With the tracks of its animations, if `read` gives it. */
  readMoving(asset: Asset): Model | undefined {
    return this.movings()(asset.parent ?? asset);
  }

  private detailed(file: Asset, detail: Detail): Model | undefined {
    const model =
      typeof this.read(file) === 'string'
        ? ''
        : attempt(() => this.parse(file, [file.path as string], detail));
    return typeof model === 'string' || model instanceof ModelError ? undefined : model;
  }

  private parse({ url, userData }: Asset, paths: string[], detail?: Detail): Model | string {
    const content = this.bytesOf(paths[0] as string, url, paths);
    const json = /\.gltf$/i.test(url) ? parseJsonText(content.toString(), url) : null;
    // Without a skin, the bounds need no vertices.
    const buffers = detail || jsonAt(json, 'skins') ? this.buffersOf(url, json, paths) : {};
    return readModel({ content, buffers, ...detail, fbx: fbxOptionsOf(url, userData) }, url);
  }

  private bytesOf(path: string, url: string, paths: string[]): Buffer {
    try {
      return this.files.requireBytes(path, url);
    } catch (error) {
      // A file that another program holds keeps its time stamps when it is let go. The empty path has it read again.
      paths.push('');
      throw error;
    }
  }

  private current(file: Asset): Outcome {
    const { path, url } = file;
    if (path === undefined) return `${url} is built in, and has no file in this project.`;
    const meta = String(attempt(() => this.files.text(path + META, url + META)));
    const stampOf = (paths: string[]): string => {
      const infos = paths.map((each) => this.files.info(each));
      const isSettled = infos.every(
        (info) => info?.changedAt && Date.now() - info.changedAt > SETTLED_MILLISECONDS,
      );
      return isSettled ? JSON.stringify([infos, url]) + meta : '';
    };
    const last = known.get(path);
    if (last?.stamp && last.stamp === stampOf(last.paths)) return last.outcome;
    const paths = [path];
    const read = attempt(() => this.imported(file, parseMeta(meta, url), paths));
    const outcome = read instanceof ModelError ? read.message : read;
    known.set(path, { outcome, paths, stamp: stampOf(paths) });
    return outcome;
  }

  /** `paths` has the model's, and gains those of the other files that it needs. */
  private imported(file: Asset, meta: Meta, paths: string[]): Outcome {
    const { url, userData } = file;
    const unknown = (doubt: string): string => `Only Creator can tell what ${url} holds: ${doubt}.`;
    const unhandled = doubtAboutSettings(meta);
    if (unhandled) return unknown(unhandled);
    const model = this.parse(file, paths);
    if (typeof model === 'string') return unknown(model);
    const stem = posix.parse(url).name;
    const hierarchy = hierarchyOf(model, rootName(stem), userData.promoteSingleRootNode === true);
    const doubt = doubtAboutNodes(hierarchy) ?? doubtAboutParts(model, stem, meta);
    if (doubt) return unknown(doubt);
    const [meshes = [], skeletons = [], materials = []] = ['meshes', 'skeletons', 'materials'].map((list) =>
      listOf(jsonAt(userData, 'assetFinder', list)).map((uuid) => String(uuid).replace(/.*(?=@)/, file.uuid)),
    );
    const mountsClips = userData.mountAllAnimationsOnPrefab !== false;
    const assets = { meshes, skeletons, materials, clips: clipUuids(file), mountsClips };
    const elements = prefabElements(model, hierarchy, assets);
    const prefab = new CocosDocument(`${url}/${stem}.prefab`, JSON.stringify(elements, null, 2));
    return { model, hierarchy, prefab };
  }

  private buffersOf(url: string, json: Json, paths: string[]): Record<string, Buffer> {
    const uris = listOf(jsonAt(json, 'buffers')).map((each) => jsonAt(each, 'uri'));
    const buffers: Record<string, Buffer> = {};
    for (const uri of uris) {
      if (typeof uri !== 'string' || uri.startsWith('data:')) continue;
      const beside = urlFrom(url, percentDecoded(uri));
      // A link may lead anywhere, so only a meta makes what is behind it the game's.
      const path = this.index.fileAt(beside) ?? this.index.byUrl(beside)?.path;
      // No file is at the empty path, so a model that lacks its data is read again.
      paths.push(path ?? '');
      if (path) buffers[uri] = this.bytesOf(path, beside, paths);
    }
    return buffers;
  }
}
