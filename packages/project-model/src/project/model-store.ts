import { join, sep } from 'node:path';
import type { AssetIndex } from '../assets/asset-index';
import { META } from '../assets/walk';
import type { CocosDocument } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import type { FileSource, Parser } from '../files/source';
import { type Json, jsonAt } from '../json';
import type { Asset } from '../kinds/kind';
import { libraryPath } from '../kinds/library';
import { pathOf } from '../models/hierarchy';
import type { Model, Surface } from '../models/model';
import { PRIMITIVE_BOXES } from '../models/primitives';
import type { Box } from '../space/box';
import { DOCUMENT } from './document-parser';
import { type ImportedModel, ModelFiles } from './model-files';

/** Creator saves a meta just after its import, and a checkout writes its files one after another. */
export const SAME_MOMENT_MILLISECONDS = 10_000;

const MESH_BOX: Parser<Box | undefined> = {
  budget: 100_000,
  weigh: () => 1,
  parse({ text }, name) {
    const mesh = parseJsonText(text, name);
    const box = ['minPosition', 'maxPosition'].map((end) =>
      ['x', 'y', 'z'].map((axis) => Number(jsonAt(mesh, '_struct', end, axis))),
    );
    return box.flat().every(Number.isFinite) ? (box as Box) : undefined;
  },
};

const IMPORT: Parser<Json> = {
  budget: 32 * 1024 * 1024,
  parse: ({ text }, name) => parseJsonText(text, name),
};

/** A sub-asset's place in its model's list. */
function placeOf({ userData }: Asset): number {
  return Number(userData.gltfIndex);
}

/** What a project's models hold: Creator's import in `library/` while that is up to date, and else our own reading. */
export class ModelStore {
  private readonly sources: ModelFiles;

  constructor(
    private readonly files: FileSource,
    private readonly index: AssetIndex,
  ) {
    this.sources = new ModelFiles(files, index);
  }

  /** From the model's own file, or a sentence that says why not. */
  read(asset: Asset): ImportedModel | string {
    return this.sources.read(asset);
  }

  /** With its vertices and the images that it holds. */
  readWhole(asset: Asset): Model | undefined {
    return this.sources.readWhole(asset);
  }

  /** With the tracks of its animations. */
  readMoving(asset: Asset): Model | undefined {
    return this.sources.readMoving(asset);
  }

  prefab(asset: Asset): CocosDocument | undefined {
    return this.best(asset, DOCUMENT, ({ prefab }) => (asset.type === 'cc.Prefab' ? prefab : undefined));
  }

  /** Creator's import of a sub-asset, unless our own reading is newer. */
  creatorsImport(asset: Asset): Json | undefined {
    return this.best(asset, IMPORT, () => undefined);
  }

  /** A file of Creator's import, if it is there. A link, or a meta's uuid, could lead to any file of this machine. */
  libraryFile({ uuid }: Asset, extension: string): string | undefined {
    const { files } = this;
    const path = libraryPath(files.root, uuid, extension);
    const real = files.info(path) && files.realPath(path);
    return real?.startsWith(files.realPath(join(files.root, 'library')) + sep) ? path : undefined;
  }

  /** The bounds of a mesh, in its own space. */
  meshBox(uuid: string): Box | undefined {
    const mesh = this.index.byUuid(uuid);
    if (!mesh) return undefined;
    return (
      PRIMITIVE_BOXES[mesh.url] ?? this.best(mesh, MESH_BOX, ({ model }) => model.meshes[placeOf(mesh)]?.box)
    );
  }

  /** For each joint that moves a skinned mesh: its path, and the bounds of those vertices in its own space. */
  jointBoxes(meshUuid: string, skeletonUuid: string): { path: string; box: Box }[] | undefined {
    const [mesh, skeleton] = [this.index.byUuid(meshUuid), this.index.byUuid(skeletonUuid)];
    const read = mesh && skeleton?.path === mesh.path ? this.read(mesh) : '';
    if (!mesh || !skeleton || typeof read === 'string') return undefined;
    const { nodes, skins } = read.model;
    const skinned = nodes.find((node) => node.mesh === placeOf(mesh) && node.skin === placeOf(skeleton));
    return skinned?.jointBoxes?.flatMap((box, place) => {
      const joint = read.hierarchy.nodes.get(skins[placeOf(skeleton)]?.joints[place] ?? -1);
      return box && joint ? { path: pathOf(joint), box } : [];
    });
  }

  /** The triangles of a model's mesh. */
  surfaces(uuid: string): Surface[] | undefined {
    const mesh = this.index.byUuid(uuid);
    return mesh && this.readWhole(mesh)?.meshes[placeOf(mesh)]?.surfaces;
  }

  private best<Value>(
    asset: Asset,
    parser: Parser<Value>,
    own: (imported: ImportedModel) => Value | undefined,
  ): Value | undefined {
    const { url, path } = asset;
    let copy = '';
    const parsed = attempt(() => {
      copy = this.libraryFile(asset, '.json') ?? '';
      return copy ? this.files.parsed(copy, parser, url) : undefined;
    });
    // Creator may be half-way through the import.
    const creators = parsed instanceof ModelError ? undefined : parsed;
    const changedAt = (file: string): number => this.files.info(file)?.changedAt ?? 0;
    const isNewer = (file: string): boolean => changedAt(file) > changedAt(copy) + SAME_MOMENT_MILLISECONDS;
    if (path === undefined || (creators && ![path, path + META].some(isNewer))) return creators;
    const read = this.read(asset);
    return typeof read === 'string' ? creators : own(read);
  }
}
