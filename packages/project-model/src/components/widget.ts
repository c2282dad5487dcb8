import type { SceneComponent } from '../tree/objects';
import type { Behaviours, Edit, Named } from './behaviour';
import { flag } from './conversions';
import { keepCustomSize } from './sprite-frame';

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

const STRETCHES = [
  { side: 'width', original: '_originalWidth', toggles: ['isAlignLeft', 'isAlignRight'] },
  { side: 'height', original: '_originalHeight', toggles: ['isAlignTop', 'isAlignBottom'] },
];

/** A Widget remembers the length that its node had before a stretch, and gives it back afterwards. */
function followStretch(widget: SceneComponent, changed: string[], edit: Edit, named: Named): void {
  const transform = widget.node.component('cc.UITransform');
  const isNew = edit.isNew(widget);
  if (!transform || !(isNew || changed.includes('_alignFlags'))) return;
  for (const { side, original, toggles } of STRETCHES) {
    const was = !isNew && toggles.every((toggle) => edit.readBefore(widget, toggle));
    const is = toggles.every((toggle) => edit.read(widget, toggle));
    if (is && !was) edit.store(widget, original, edit.read(transform, side));
    // A file that holds no length would collapse the node.
    const length = widget.fields[original];
    if (was && !is && length && !named(transform).includes('_contentSize')) {
      edit.set(transform, side, length);
      keepCustomSize(transform, edit);
    }
  }
}

/** Switching an edge off ends a stretch, and so does switching a centre on. */
function mayEndStretch(property: string, { fields }: SceneComponent): boolean {
  const edge = EDGES.find(({ toggle }) => toggle === property);
  return edge !== undefined && Boolean(Number(fields._alignFlags) & edge.bit) === property.endsWith('Center');
}

export const widget: Behaviours = {
  'cc.Widget': {
    // One that is given margins and no edges takes those edges.
    takesSwitches: ({ fields }, named) => !named.includes('_alignFlags') && !fields._alignFlags,
    setters: Object.fromEntries(
      EDGES.map(({ toggle, bit, excludes }) => [toggle, flag('_alignFlags', bit, excludes)]),
    ),
    // It rewrites a margin, so as to stay put, when its edge, its unit or its target changes.
    disturbedBy: (property, widget) =>
      EDGES.filter(({ bit }) => Number(widget.fields._alignFlags) & bit)
        .filter(
          ({ toggle }) =>
            ['target', toggle, toggle.replace('Align', 'Absolute')].includes(property) ||
            mayEndStretch(property, widget),
        )
        .map(({ margin }) => margin),
    disturbsSize: mayEndStretch,
    // Last of all, as moving its node drags its margins along. Only the end of a stretch comes before the size.
    rank(property, widget) {
      if (mayEndStretch(property, widget)) return 3;
      return /^(is[A-Z]|target$)/.test(property) ? 5 : 6;
    },
    followUp: followStretch,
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
