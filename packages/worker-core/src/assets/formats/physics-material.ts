import { type ClassInfo, engineClass } from '@cocos-mcp/project-model/classes';
import { assetHead, requireKnown, savedValue, storedObject, type ValueFormat } from './format';

const TYPE = 'cc.PhysicsMaterial';
const NAMES = ['friction', 'rollingFriction', 'spinningFriction', 'restitution'];
const { fields, props } = engineClass(TYPE) as ClassInfo;

export const physicsMaterial: ValueFormat = {
  blank: () => ({
    ...assetHead(TYPE, ''),
    ...Object.fromEntries(NAMES.map((name) => [`_${name}`, fields[`_${name}`]?.default])),
  }),

  show(_project, stored) {
    const material = storedObject(stored, TYPE);
    return Object.fromEntries(
      NAMES.map((name) => [name, material[`_${name}`] ?? fields[`_${name}`]?.default]),
    );
  },

  apply(project, stored, values) {
    requireKnown(values, NAMES, 'A physics material');
    const saved = Object.entries(values).map(([name, value]) => [
      `_${name}`,
      savedValue(project, value, { type: 'number', min: 0, max: props[name]?.max }, name),
    ]);
    return { ...storedObject(stored, TYPE), ...Object.fromEntries(saved) };
  },
};
