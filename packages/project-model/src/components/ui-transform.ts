import type { Behaviours } from './behaviour';
import { alias, memberOf, plainField } from './conversions';
import { keepCustomSize } from './sprite-frame';

export const uiTransform: Behaviours = {
  'cc.UITransform': {
    // The Inspector has no field for these.
    setters: {
      width: { ...memberOf('_contentSize', 'width'), sentAs: 'contentSize' },
      height: { ...memberOf('_contentSize', 'height'), sentAs: 'contentSize' },
      anchorX: { ...memberOf('_anchorPoint', 'x'), sentAs: 'anchorPoint' },
      anchorY: { ...memberOf('_anchorPoint', 'y'), sentAs: 'anchorPoint' },
    },
    properties: {
      size: alias('cc.Size', plainField('_contentSize')),
      anchor: alias('cc.Vec2', plainField('_anchorPoint')),
    },
    afterSet: (transform, changed, edit) =>
      changed.includes('_contentSize') && keepCustomSize(transform, edit),
    rank: () => 4,
  },
};
