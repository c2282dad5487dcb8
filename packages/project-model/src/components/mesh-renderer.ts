import type { Behaviours } from './behaviour';
import { alias, itemOf, plainField } from './conversions';

export const meshRenderer: Behaviours = {
  'cc.MeshRenderer': {
    properties: {
      material: alias('cc.Material', itemOf('_materials', 0)),
      materials: alias('cc.Material', plainField('_materials'), true),
    },
  },
};
