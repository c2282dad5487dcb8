import {
  resolveNumberProperty,
  resolveVector3Property,
} from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { findChildByName } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { ColorUtils } from '@gltf-transform/core';
import type { Model, ModelTexture } from '../model';
import { type FbxFile, type FbxObject, nameOf } from './fbx-file';

/** The converter keeps a texture on these whatever the material settings. */
const KEPT_TEXTURES = /^(DiffuseColor|NormalMap|Bump|EmissiveColor|TransparentColor)$/;

function textureOf(file: FbxFile, texture: FbxObject): ModelTexture {
  const [path, content] = [
    findChildByName(texture.node, 'RelativeFilename'),
    file.under(texture.id, 'Video').map(({ node }) => findChildByName(node, 'Content'))[0],
  ].map((node) => node?.properties[0]?.value);
  return {
    name: nameOf(texture),
    path: typeof path === 'string' ? path.replaceAll('\\', '/') : undefined,
    content: content instanceof Uint8Array && content.length > 0 ? content : undefined,
  };
}

/** Of the textures, those whose names are certain: a repeated name has a number added, which depends on the material settings. */
export function materialsOf(file: FbxFile, used: FbxObject[]): Pick<Model, 'materials' | 'textures'> {
  const uses = used.flatMap(({ id }) => file.under(id, 'Texture'));
  const names = new Map(uses.map((texture) => [texture.id, nameOf(texture)]));
  const isCertain = new Set(names.values()).size === names.size;
  const kept = uses.filter(({ propertyName = '' }) => isCertain && KEPT_TEXTURES.test(propertyName));
  const textures = [...new Map(kept.map((texture) => [texture.id, texture])).values()];
  const materials = used.map((material) => {
    const map = file
      .under(material.id, 'Texture')
      .find(({ propertyName }) => propertyName === 'DiffuseColor');
    const texture = textures.findIndex(({ id }) => id === map?.id);
    const factor = resolveNumberProperty(material.node, undefined, 'DiffuseFactor', 1);
    const diffuse = map
      ? [1, 1, 1]
      : resolveVector3Property(material.node, undefined, 'DiffuseColor', [0.8, 0.8, 0.8]);
    const color = ColorUtils.convertLinearToSRGB(
      diffuse.map((share) => share * factor),
      [0, 0, 0, 1],
    );
    return { name: nameOf(material), color, texture: texture < 0 ? undefined : texture };
  });
  return { materials, textures: textures.map((texture) => textureOf(file, texture)) };
}
