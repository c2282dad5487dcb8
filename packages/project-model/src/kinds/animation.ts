import type { Kind } from './kind';
import { savedKind } from './saved';
import { textsOfSaved } from './saved-texts';

export const clip: Kind = {
  ...savedKind('.anim', 'animation-clip', 'cc.AnimationClip', '2.0.4'),
  nameData: (name) => ({ name }),
  libraryFiles: () => ['.bin'],
  savedTexts: textsOfSaved,
};
export const graph = savedKind('.animgraph', 'animation-graph', 'cc.animation.AnimationGraph', '1.2.0');
export const graphVariant = savedKind(
  '.animgraphvari',
  'animation-graph-variant',
  'cc.animation.AnimationGraphVariant',
);
export const mask = savedKind('.animask', 'animation-mask', 'cc.animation.AnimationMask');
