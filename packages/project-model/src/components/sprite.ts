import type { Behaviours } from './behaviour';
import { paintsForButton } from './button';
import { fitNodeToFrame, followAtlas } from './sprite-frame';

export const sprite: Behaviours = {
  'cc.Sprite': {
    afterSet(image, changed, edit) {
      if (changed.includes('_spriteFrame') || changed.includes('_sizeMode')) fitNodeToFrame(image, edit);
    },
    followUp(image, changed, edit, named) {
      paintsForButton(image, changed, edit, named);
      if (!changed.includes('_spriteFrame')) return;
      if (!named(image).includes('_atlas')) followAtlas(image, edit);
      // An EditBox gives its Sprite this image when the game starts.
      const box = image.node.component('cc.EditBox');
      if (box && !named(box).includes('_backgroundImage'))
        edit.set(box, 'backgroundImage', image.fields._spriteFrame);
    },
    switches: [
      { properties: ['fillType', 'fillStart', 'fillRange', 'fillCenter'], toggle: 'type', on: ['FILLED'] },
      { properties: ['fillCenter'], toggle: 'fillType', on: ['RADIAL'] },
      { properties: ['trim'], toggle: 'type', on: ['SIMPLE'] },
    ],
  },
};
