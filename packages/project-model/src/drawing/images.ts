import { attempt, ModelError } from '../errors';
import { jsonAt } from '../json';
import { isImage, texture } from '../kinds/image';
import { pictureSize } from '../kinds/image-meta';
import type { Asset } from '../kinds/kind';
import { importModelPart } from '../project/import-model-part';
import type { Project } from '../project/project';
import type { Pair } from '../space/bounds';
import type { SceneNode } from '../tree/objects';
import { forEachReference } from '../tree/values';
import { materialData } from './materials';

/** The texture of a sprite frame, or a texture itself. */
export function textureOf({ assets }: Project, asset: Asset | undefined): Asset | undefined {
  if (asset?.type !== 'cc.SpriteFrame') return asset;
  const linked = assets.byUuid(String(asset.userData.imageUuidOrDatabaseUri));
  return linked ?? asset.parent?.subAssets.find(({ type }) => type === texture.type);
}

/** The image that a texture shows. */
export function imageOf(project: Project, asset: Asset | undefined): Asset | undefined {
  if (!asset || isImage(asset.parent)) return asset?.parent;
  const { assets, models } = project;
  const data = models.creatorsImport(asset) ?? importModelPart(project, asset)?.data;
  const linked = String(jsonAt(data, 'content', 'mipmaps') ?? asset.userData.imageUuidOrDatabaseUri);
  return assets.byUuid(linked) ?? assets.byUrl(linked);
}

/** An image's file. For one inside a model, or in a format that Creator converts, what its import gives. */
export function imageContent(project: Project, image: Asset): Buffer | undefined {
  const { files, models } = project;
  if (!image.parent && image.path && !/\.(tga|psd|tiff?)$/i.test(image.url))
    return files.bytes(image.path, image.url);
  const copy = models.libraryFile(image, '.png') ?? models.libraryFile(image, '.jpg');
  return copy ? files.bytes(copy, image.url) : importModelPart(project, image)?.native;
}

/** In pixels. */
export function sizeOfImage(project: Project, image: Asset): Pair | undefined {
  const frame = image.subAssets.find(({ userData }) => userData.rawWidth)?.userData;
  if (frame) return [Number(frame.rawWidth), Number(frame.rawHeight)];
  const size = attempt(() => pictureSize(imageContent(project, image) ?? new Uint8Array(), image.url));
  return size instanceof ModelError ? undefined : [size.width, size.height];
}

export interface LoadedTexture {
  /** Its image, where that is known. */
  asset: Asset;
  size?: Pair;
  bytes?: number;
}

/** The textures that load with some nodes, at 4 bytes a pixel: also those of the prefabs and clips that they hold. */
export function loadedTextures(project: Project, nodes: SceneNode[]): LoadedTexture[] {
  const reached = new Set<Asset>();
  const reach = (target: unknown): void => {
    const asset = typeof target === 'string' && project.assets.byUuid(target);
    if (asset) reached.add(asset);
  };
  const reachFrom = (node: SceneNode): void => {
    for (const { fields } of node.components) forEachReference(fields, reach);
    if (node.isScene) forEachReference(node.fields._globals, reach);
  };
  nodes.forEach(reachFrom);
  const textures: LoadedTexture[] = [];
  for (const asset of reached) {
    const { type, parent, userData } = asset;
    if (type === texture.type) {
      const image = imageOf(project, asset);
      const size = image && sizeOfImage(project, image);
      const withMipmaps = (userData.mipfilter ?? 'none') === 'none' ? 1 : 4 / 3;
      textures.push({
        asset: image ?? asset,
        size,
        bytes: size && Math.round(size[0] * size[1] * 4 * withMipmaps),
      });
    } else if (type === 'cc.TextureCube' || type === 'cc.RenderTexture')
      textures.push({ asset: parent ?? asset });
    else if (type === 'cc.SpriteFrame') reach(textureOf(project, asset)?.uuid);
    else if (type === 'cc.Material') forEachReference(materialData(project, asset), reach);
    else if (type === 'cc.Prefab') {
      const tree = attempt(() => {
        const prefab = project.documents.prefabs(asset.uuid);
        return typeof prefab === 'string' ? undefined : project.documents.tree(prefab);
      });
      if (!tree || tree instanceof ModelError) textures.push({ asset });
      else tree.nodes().forEach(reachFrom);
    } else if (isImage(asset)) reach(asset.subAssets.find((part) => part.type === texture.type)?.uuid);
    else if (!parent && type !== 'cc.SceneAsset')
      for (const { uuid } of project.references.dependencies(asset).assets) reach(uuid);
  }
  return textures;
}
