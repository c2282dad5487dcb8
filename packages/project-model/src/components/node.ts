// Not components, but their properties are read and set in the same way.

import { quaternionOfEuler, rotationsAgree } from '../space/rotation';
import type { Fields } from '../tree/objects';
import type { Behaviours } from './behaviour';
import { alias, memberOf, plainField, type TypedConversion, withEffect } from './conversions';

function stored(field: string, type: string, members?: string): TypedConversion {
  return { ...plainField(field), type: { type, enum: members } };
}

export const node: Behaviours = {
  'cc.Node': {
    properties: {
      name: stored('_name', 'string'),
      active: stored('_active', 'boolean'),
      position: stored('_lpos', 'cc.Vec3'),
      rotation: {
        ...withEffect('_euler', (euler) => ({ _lrot: quaternionOfEuler(euler as Fields) })),
        type: { type: 'cc.Vec3' },
        fields: ['_euler', '_lrot'],
      },
      quaternion: { ...stored('_lrot', 'cc.Quat'), late: true, implied: rotationsAgree },
      scale: stored('_lscale', 'cc.Vec3'),
      layer: stored('_layer', 'bitmask', 'Layers.Enum'),
      mobility: stored('_mobility', 'enum', 'MobilityMode'),
      ...Object.fromEntries(['x', 'y', 'z'].map((axis) => [axis, alias('number', memberOf('_lpos', axis))])),
    },
  },
  'cc.Scene': {
    properties: {
      autoReleaseAssets: stored('autoReleaseAssets', 'boolean'),
      globals: { ...stored('_globals', 'cc.SceneGlobals'), sentAs: '_globals' },
    },
  },
};
