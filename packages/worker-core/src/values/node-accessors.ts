import { quaternionOfEuler, rotationsAgree } from '@cocos-mcp/project-model/space';
import { type Fields, sameValue } from '@cocos-mcp/project-model/tree';
import { type Accessor, accessorOf, type Conversion, plainField, withEffect } from './accessor';
import { OTHER_NAMES } from './other-names';

const VEC3 = { type: 'cc.Vec3' };

const ROTATION = withEffect(plainField('_euler'), (euler) => ({ _lrot: quaternionOfEuler(euler as Fields) }));

const QUATERNION: Conversion = {
  ...plainField('_lrot'),
  late: true,
  implied: (fields, exactly) =>
    exactly
      ? sameValue(fields._lrot, quaternionOfEuler((fields._euler ?? {}) as Fields))
      : rotationsAgree(fields),
};

export const NODE_ACCESSORS: Accessor[] = [
  accessorOf('name', { type: 'string' }, plainField('_name')),
  accessorOf('active', { type: 'boolean' }, plainField('_active')),
  accessorOf('position', VEC3, plainField('_lpos')),
  accessorOf('rotation', VEC3, { ...ROTATION, fields: ['_euler', '_lrot'] }),
  accessorOf('quaternion', { type: 'cc.Quat' }, QUATERNION, false),
  accessorOf('scale', VEC3, plainField('_lscale')),
  accessorOf('layer', { type: 'bitmask', enum: 'Layers.Enum' }, plainField('_layer')),
  accessorOf('mobility', { type: 'enum', enum: 'MobilityMode' }, plainField('_mobility')),
  ...(OTHER_NAMES['cc.Node'] ?? []),
];

export const SCENE_ACCESSORS: Accessor[] = [
  accessorOf('autoReleaseAssets', { type: 'boolean' }, plainField('autoReleaseAssets')),
  accessorOf('globals', { type: 'cc.SceneGlobals' }, plainField('_globals')),
];
