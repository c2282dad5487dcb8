import { posix } from 'node:path';
import { builtinAsset } from '../assets/builtin';
import { parseJsonText } from '../documents/json-text';
import { type Json, type JsonObject, jsonAt } from '../json';
import { image, samplerOf, texture } from '../kinds/image';
import type { Asset } from '../kinds/kind';
import { reference } from '../kinds/library';
import {
  isModel,
  modelClip,
  modelImage,
  modelMaterial,
  modelMesh,
  modelPrefab,
  modelSkeleton,
} from '../kinds/model';
import { engineClip } from '../models/clip';
import { pathOf } from '../models/hierarchy';
import { engineMesh } from '../models/mesh';
import type { Model } from '../models/model';
import { partsOf } from '../models/parts';
import type { ImportedModel } from './model-files';
import { SAME_MOMENT_MILLISECONDS } from './model-store';
import type { Project } from './project';

// The engine's `gfx` numbers.
const CULL_NONE = 0;
const ALPHA_BLENDING = { blend: true, blendSrc: 2, blendDst: 4, blendDstAlpha: 4 };

/** A model's sub-asset as the engine loads it. */
export interface ImportedPart {
  data: Json;
  native?: Buffer;
  /** It is a plainer material than Creator would make. */
  isSimplified?: true;
}

class PartImport {
  constructor(
    private readonly project: Project,
    private readonly file: Asset,
    private readonly imported: ImportedModel,
    /** With its vertices and images. */
    private readonly model: Model,
  ) {}

  mesh(place: number): ImportedPart | undefined {
    const { meshes, nodes, skins } = this.model;
    const mesh = meshes[place];
    const sizes = nodes.map((node) => (node.mesh === place && skins[node.skin ?? -1]?.joints.length) || 0);
    return mesh?.surfaces && engineMesh(mesh, mesh.surfaces, Math.max(0, ...sizes));
  }

  skeleton(place: number): ImportedPart | undefined {
    const { joints, poses } = this.model.skins[place] ?? {};
    if (!joints || !poses) return undefined;
    const _joints = joints.map((joint) => {
      const node = this.imported.hierarchy.nodes.get(joint);
      return node ? pathOf(node) : '';
    });
    const _bindposes = poses.map((pose) => ({
      __type__: 'cc.Mat4',
      ...Object.fromEntries(pose.map((value, index) => [`m${String(index).padStart(2, '0')}`, value])),
    }));
    return { data: { __type__: 'cc.Skeleton', _joints, _bindposes } };
  }

  /** One that was edited in the Inspector is in the meta. Any other keeps its base colour, its texture and its blending. */
  material(asset: Asset, place: number): ImportedPart | undefined {
    const edited = jsonAt(this.file.userData, 'materials', asset.uuid);
    if (edited) return { data: edited };
    const material = this.model.materials[place];
    if (!material) return undefined;
    const [r, g, b, a] = material.color.map((share) => Math.round(Math.min(1, share) * 255));
    const map = this.textures()[material.texture ?? -1];
    const mainTexture = map && this.imageOf(map) && reference(map.uuid);
    const effect = builtinAsset(
      `db://internal/effects/builtin-${material.isUnlit ? 'unlit' : 'standard'}.effect`,
    );
    const states: JsonObject = {
      rasterizerState: material.isDoubleSided ? { cullMode: CULL_NONE } : {},
      blendState: { targets: [material.isBlended ? ALPHA_BLENDING : {}] },
      depthStencilState: material.isBlended ? { depthWrite: false } : {},
    };
    const data = {
      __type__: asset.type,
      _name: material.name ?? '',
      _effectAsset: reference(effect?.uuid),
      _techIdx: 0,
      // The unlit effect stands in where an engine lacks the standard one.
      _defines: [mainTexture ? { USE_ALBEDO_MAP: !material.isUnlit || undefined, USE_TEXTURE: true } : {}],
      _states: [states],
      _props: [{ mainColor: { __type__: 'cc.Color', r, g, b, a }, mainTexture }],
    };
    return { data, isSimplified: true };
  }

  texture(asset: Asset): ImportedPart | undefined {
    const source = this.imageOf(asset);
    return (
      source && {
        data: { __type__: asset.type, content: { base: samplerOf(asset.userData), mipmaps: [source.uuid] } },
      }
    );
  }

  /** A browser goes by an image's content, whatever format is stated. */
  image(asset: Asset): ImportedPart | undefined {
    const content =
      this.model.textures[this.textures().findIndex((each) => each && this.imageOf(each) === asset)]?.content;
    return (
      content && {
        data: { __type__: asset.type, content: { fmt: '0', w: 0, h: 0 } },
        native: Buffer.from(content),
      }
    );
  }

  /** By their place in the model. */
  private textures(): (Asset | undefined)[] {
    const { url, subAssets } = this.file;
    return partsOf(this.model, '').textures.map(({ name }) =>
      subAssets.find((part) => part.url === `${url}/${name}`),
    );
  }

  /** The one that Creator found, or before its first import, the one that the file names or holds. */
  private imageOf(asset: Asset): Asset | undefined {
    const { assets, references } = this.project;
    const { path, content, image: place } = this.model.textures[this.textures().indexOf(asset)] ?? {};
    const linked = asset.userData.imageUuidOrDatabaseUri;
    const found =
      typeof linked === 'string'
        ? (assets.byUuid(linked) ?? assets.byUrl(linked))
        : path === undefined
          ? this.file.subAssets.find(
              ({ importer, userData }) => importer === modelImage.importer && userData.gltfIndex === place,
            )
          : (references.namedBy(this.file.url, path) ??
            references.namedBy(this.file.url, posix.basename(path)));
    return found?.importer === image.importer || (found?.parent === this.file && content) ? found : undefined;
  }
}

/** Made from the model's own file, for where no import of Creator's is at hand. */
export function importModelPart(project: Project, asset: Asset): ImportedPart | undefined {
  const { parent: file, importer, userData } = asset;
  const imported = file && isModel(file) ? project.models.read(file) : '';
  if (!file || typeof imported === 'string') return undefined;
  if (importer === modelPrefab.importer) return { data: [...imported.prefab.elements] };
  if (importer === modelClip.importer) {
    const moving = project.models.readMoving(file);
    const data =
      moving && engineClip(moving, imported.hierarchy, posix.basename(asset.url, '.animation'), userData);
    return data && { data };
  }
  const model = project.models.readWhole(file);
  if (!model) return undefined;
  const parts = new PartImport(project, file, imported, model);
  const place = Number(userData.gltfIndex);
  if (importer === modelMesh.importer) return parts.mesh(place);
  if (importer === modelSkeleton.importer) return parts.skeleton(place);
  if (importer === modelMaterial.importer) return parts.material(asset, place);
  if (importer === texture.importer) return parts.texture(asset);
  return importer === modelImage.importer ? parts.image(asset) : undefined;
}

/** A model's material for a file of its own: as edited in the Inspector, or as Creator imported it, or else ours. */
export function materialOfModel(project: Project, asset: Asset): ImportedPart | undefined {
  const { uuid, url, parent, path = '' } = asset;
  const copy = project.models.libraryFile(asset, '.json');
  const changedAt = (file: string): number => project.files.info(file)?.changedAt ?? 0;
  // A newer meta, as after a change of clips, leaves the materials as they were.
  const text =
    copy && changedAt(copy) + SAME_MOMENT_MILLISECONDS >= changedAt(path) && project.files.text(copy);
  const creators = jsonAt(parent?.userData, 'materials', uuid) ?? (text && parseJsonText(text, url));
  return creators ? { data: creators } : importModelPart(project, asset);
}
