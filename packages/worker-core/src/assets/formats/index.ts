import { type Asset, extensionOf, spriteSheet } from '@cocos-mcp/project-model/kinds';
import { clip } from './clip';
import { effect } from './effect';
import type { ValueFormat } from './format';
import { graph } from './graph';
import { material } from './material';
import { physicsMaterial } from './physics-material';
import { sheet } from './sheet';

const FORMATS = new Map([
  ['.anim', clip],
  ['.animgraph', graph],
  ['.effect', effect],
  ['.mtl', material],
  ['.plist', sheet],
  ['.pmtl', physicsMaterial],
]);

/** Particles are a `.plist` too, and the frames of a sheet have settings of their own. */
export function formatOf(url: string, asset?: Asset): ValueFormat | undefined {
  const format = FORMATS.get(extensionOf(url));
  return format === sheet && asset && asset.importer !== spriteSheet.importer ? undefined : format;
}
