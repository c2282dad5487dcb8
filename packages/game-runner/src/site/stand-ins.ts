import { posix } from 'node:path';
import { type Asset, frameOf, isImage, kindOf, texture } from '@cocos-mcp/project-model/kinds';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import { PNG } from 'pngjs';
import type { ImportedAsset, WebBuild } from '../engine/web-build';

/** Every engine has it. */
const UNLIT_EFFECT = 'a3cd009f-0ab0-420d-9278-b9fdab939bbc';

function whiteImage(asset: Asset): Buffer {
  const { rawWidth = 2, rawHeight = 2 } = frameOf(asset) ?? {};
  const png = new PNG({ width: Number(rawWidth), height: Number(rawHeight) });
  png.data.fill(255);
  return PNG.sync.write(png);
}

/**
 * What keeps a game running without an asset, and what to call that. A material without an effect would crash the
 * renderer, and a Button without its built-in image would be invisible.
 */
export function standIn(asset: Asset, engine: WebBuild): [ImportedAsset, name: string] | undefined {
  if (asset.type === 'cc.EffectAsset') {
    const unlit = engine.asset(UNLIT_EFFECT);
    return unlit && [unlit, 'The unlit effect'];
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
  return [
    { extension: '.json', data: () => JSON.stringify(data), native: () => whiteImage(file), madeAt: 0 },
    'A white rectangle',
  ];
}
