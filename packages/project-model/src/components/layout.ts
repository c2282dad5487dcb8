import type { Fields } from '../tree/objects';
import type { Behaviours } from './behaviour';
import { alias, type Conversion } from './conversions';

const TYPE = { none: 0, horizontal: 1, vertical: 2, grid: 3 };
const RESIZE = { container: 1, children: 2 };

/** Of a name for each axis, those of the axes along which it arranges. With no such type, `both` decides. */
function along({ _layoutType: type }: Fields, [x, y]: [string, string], both: boolean = false): string[] {
  if (type === TYPE.horizontal) return [x];
  if (type === TYPE.vertical) return [y];
  return both || type === TYPE.grid ? [x, y] : [];
}

/** One name for those of the fields that are in use. It reads as null while they differ. */
function allOf(fields: string[], used: (fields: Fields) => string[] = () => fields): Conversion {
  return {
    fields,
    alias: true,
    get(values) {
      const [first, ...others] = used(values).map((field) => values[field]);
      return others.every((other) => other === first) ? first : null;
    },
    set: (values, value) => Object.fromEntries(used(values).map((field) => [field, value])),
  };
}

const SPACINGS: [string, string] = ['_spacingX', '_spacingY'];
const SPACING = allOf(SPACINGS, (fields) => along(fields, SPACINGS, true));

export const layout: Behaviours = {
  'cc.Layout': {
    setters: { padding: allOf(['_paddingLeft', '_paddingRight', '_paddingTop', '_paddingBottom']) },
    properties: { spacing: alias('number', { ...SPACING, late: true }) },
    switches: [
      { properties: ['spacingX', 'horizontalDirection'], toggle: 'type', on: ['HORIZONTAL', 'GRID'] },
      { properties: ['spacingY', 'verticalDirection'], toggle: 'type', on: ['VERTICAL', 'GRID'] },
      { properties: ['startAxis', 'constraint', 'cellSize'], toggle: 'type', on: ['GRID'] },
      { properties: ['cellSize'], toggle: 'resizeMode', on: ['CHILDREN'] },
      { properties: ['constraintNum'], toggle: 'constraint', on: ['FIXED_ROW', 'FIXED_COL'] },
    ],
    drivesNode: ({ enabled, fields }) =>
      enabled && fields._resizeMode === RESIZE.container
        ? along(fields, ['width', 'height'], fields._layoutType === TYPE.none)
        : [],
    drivesChild({ enabled, fields }, child) {
      if (!enabled || fields._layoutType === TYPE.none) return [];
      // It passes over a child that is inactive or no part of the UI.
      if (!child.active || !child.component('cc.UITransform')) return [];
      const placed = fields._isAlign === true ? ['x', 'y'] : along(fields, ['x', 'y']);
      return fields._resizeMode === RESIZE.children
        ? [...placed, ...along(fields, ['width', 'height'])]
        : placed;
    },
  },
};
