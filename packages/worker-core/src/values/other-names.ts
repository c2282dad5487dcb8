import type { Fields } from '@cocos-mcp/project-model/tree';
import { type Accessor, accessorOf, type Conversion, itemOf, memberOf, plainField } from './accessor';
import { AMBIENT_FRACTIONS } from './lighting';

function alias(name: string, type: string, conversion: Conversion, array: boolean = false): Accessor {
  return accessorOf(name, { type, array }, { ...conversion, alias: true }, false);
}

const LAYOUT = { horizontal: 1, vertical: 2 };

function spacedAxes({ _layoutType: type }: Fields): string[] {
  if (type === LAYOUT.horizontal) return ['_spacingX'];
  return type === LAYOUT.vertical ? ['_spacingY'] : ['_spacingX', '_spacingY'];
}

const SPACING: Conversion = {
  fields: ['_spacingX', '_spacingY'],
  late: true,
  get: (fields) => {
    const [first, ...others] = spacedAxes(fields).map((axis) => fields[axis]);
    return others.every((other) => other === first) ? first : null;
  },
  set: (fields, value) => Object.fromEntries(spacedAxes(fields).map((axis) => [axis, value])),
};

const TEXT = [
  alias('text', 'string', plainField('_string')),
  alias('size', 'number', plainField('_fontSize')),
];

/** Names that people use and that can mean only one thing, by class; subclasses inherit them. */
export const OTHER_NAMES: Record<string, Accessor[]> = {
  'cc.AmbientInfo': AMBIENT_FRACTIONS,
  'cc.Label': TEXT,
  'cc.Layout': [alias('spacing', 'number', SPACING)],
  'cc.Node': ['x', 'y', 'z'].map((axis) =>
    alias(axis, 'number', memberOf(plainField('_lpos'), plainField(axis))),
  ),
  'cc.MeshRenderer': [
    alias('material', 'cc.Material', itemOf('_materials', 0)),
    alias('materials', 'cc.Material', plainField('_materials'), true),
  ],
  'cc.ParticleSystem': [
    alias('particleMaterial', 'cc.Material', itemOf('_materials', 0)),
    alias('trailMaterial', 'cc.Material', itemOf('_materials', 1)),
  ],
  'cc.RichText': TEXT,
  'cc.UITransform': [
    alias('size', 'cc.Size', plainField('_contentSize')),
    alias('anchor', 'cc.Vec2', plainField('_anchorPoint')),
  ],
  'sp.Skeleton': [
    alias('skin', 'string', plainField('defaultSkin')),
    alias('animation', 'string', plainField('defaultAnimation')),
  ],
};
