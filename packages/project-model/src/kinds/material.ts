import { anyFile } from './data';
import type { Kind } from './kind';
import { mentionsInJson, mentionsOfAnything } from './mentions';
import { savedKind } from './saved';

/** The side file of an OBJ model has the same extension, and Creator keeps it as a plain file. */
function isWavefront(text: string): boolean {
  return /^[ \t]*newmtl\s/m.test(text);
}

export const material: Kind = {
  ...savedKind('.mtl', 'material', 'cc.Material', '1.0.21'),
  mentions: (text, url) => (isWavefront(text) ? mentionsOfAnything : mentionsInJson)(text, url),
};
export const wavefrontMaterial: Kind = { ...anyFile, extensions: '.mtl', claims: isWavefront };
export const physicsMaterial = savedKind('.pmtl', 'physics-material', 'cc.PhysicsMaterial', '1.0.1');
