import { extensionOf } from '@cocos-mcp/project-model/kinds';
import { clip } from './clip';
import type { ValueFormat } from './format';
import { graph } from './graph';
import { material } from './material';
import { physicsMaterial } from './physics-material';

const FORMATS = new Map([
  ['.anim', clip],
  ['.animgraph', graph],
  ['.mtl', material],
  ['.pmtl', physicsMaterial],
]);

export function formatOf(url: string): ValueFormat | undefined {
  return FORMATS.get(extensionOf(url));
}
