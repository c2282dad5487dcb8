import type { Behaviours } from './behaviour';
import { flag } from './conversions';

/** The bits of `_alignFlags`. */
const [TOP, MIDDLE, BOTTOM, LEFT, CENTER, RIGHT] = [1, 2, 4, 8, 16, 32];

const EDGES = [
  { margin: 'top', toggle: 'isAlignTop', bit: TOP, excludes: MIDDLE },
  { margin: 'bottom', toggle: 'isAlignBottom', bit: BOTTOM, excludes: MIDDLE },
  { margin: 'left', toggle: 'isAlignLeft', bit: LEFT, excludes: CENTER },
  { margin: 'right', toggle: 'isAlignRight', bit: RIGHT, excludes: CENTER },
  { margin: 'horizontalCenter', toggle: 'isAlignHorizontalCenter', bit: CENTER, excludes: LEFT | RIGHT },
  { margin: 'verticalCenter', toggle: 'isAlignVerticalCenter', bit: MIDDLE, excludes: TOP | BOTTOM },
];

export const widget: Behaviours = {
  'cc.Widget': {
    // One that is given margins and no edges takes those edges.
    takesSwitches: ({ fields }, named) => !named.includes('_alignFlags') && !fields._alignFlags,
    setters: Object.fromEntries(
      EDGES.map(({ toggle, bit, excludes }) => [toggle, flag('_alignFlags', bit, excludes)]),
    ),
    // It rewrites a margin, so as to stay put, when its edge, its unit or its target changes.
    disturbedBy: (property, { fields }) =>
      EDGES.filter(({ bit }) => Number(fields._alignFlags) & bit)
        .filter(({ toggle }) => ['target', toggle, toggle.replace('Align', 'Absolute')].includes(property))
        .map(({ margin }) => margin),
    // Last of all, as moving its node drags its margins along.
    rank: (property) => (/^(is[A-Z]|target$)/.test(property) ? 5 : 6),
    switches: EDGES.map(({ margin, toggle }) => ({ properties: [margin], toggle, on: true })),
    recomputes: () => ({ _originalWidth: true, _originalHeight: true }),
    drivesNode({ enabled, fields }) {
      const flags = enabled ? Number(fields._alignFlags) : 0;
      const driven: string[] = [];
      if (flags & (LEFT | CENTER | RIGHT)) driven.push('x');
      if (flags & (TOP | MIDDLE | BOTTOM)) driven.push('y');
      if (flags & LEFT && flags & RIGHT) driven.push('width');
      if (flags & TOP && flags & BOTTOM) driven.push('height');
      return driven;
    },
  },
};
