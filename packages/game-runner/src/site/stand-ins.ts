import { posix } from 'node:path';
import { builtinAsset } from '@cocos-mcp/project-model/assets';
import { primitiveMesh } from '@cocos-mcp/project-model/drawing';
import { type Asset, frameOf, isImage, kindOf, texture } from '@cocos-mcp/project-model/kinds';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import { PNG } from 'pngjs';
import type { ImportedAsset, WebBuild } from '../engine/web-build';

/** Every engine has it. */
const UNLIT_EFFECT = 'a3cd009f-0ab0-420d-9278-b9fdab939bbc';

/** That of the 3D templates. */
const STANDARD_MATERIAL = 'db://internal/default_materials/standard-material.mtl';

function served(data: unknown, native?: Buffer): ImportedAsset {
  return { extension: '.json', data: () => JSON.stringify(data), native: () => native, madeAt: 0 };
}

function whiteImage(asset: Asset): Buffer {
  const { rawWidth = 2, rawHeight = 2 } = frameOf(asset) ?? {};
  const png = new PNG({ width: Number(rawWidth), height: Number(rawHeight) });
  png.data.fill(255);
  return PNG.sync.write(png);
}

/**
 * What keeps a game running without an asset, and what to call that. A material without an effect would crash the
 * renderer, and a Button without its built-in image or a Cube without its mesh would be invisible.
 */
export function standIn(asset: Asset, engine: WebBuild): [ImportedAsset, name: string] | undefined {
  if (asset.type === 'cc.EffectAsset') {
    const unlit = engine.asset(UNLIT_EFFECT);
    return unlit && [unlit, 'The unlit effect'];
  }
  const mesh = primitiveMesh(asset.url);
  if (mesh) return [served(mesh.data, mesh.native), 'A mesh of the same shape'];
  if (asset.url === STANDARD_MATERIAL) {
    const _effectAsset = { __uuid__: builtinAsset('db://internal/effects/builtin-standard.effect')?.uuid };
    return [
      served({ __type__: asset.type, _effectAsset, _props: [{ roughness: 0.8, metallic: 0.6 }] }),
      'A copy',
    ];
  }
  const file = fileAssetOf(asset);
  if (asset.origin !== 'builtin' || !isImage(file) || !frameOf(file)) return undefined;
  const userData = {
    ...asset.userData,
    imageUuidOrDatabaseUri: file.subAssets.find(({ type }) => type === texture.type)?.uuid,
  };
  const data = kindOf(asset).import?.({
    asset: { ...asset, userData },
    name: posix.parse(file.url).name,
    extension: '.png',
    text: () => '',
    beside: () => undefined,
    packed: () => [],
  });
  return [served(data, whiteImage(file)), 'A white rectangle'];
}
