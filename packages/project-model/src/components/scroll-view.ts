import { AXES, type Pair } from '../space/bounds';
import type { SceneComponent, SceneNode } from '../tree/objects';
import type { Behaviours, Edit, Overwrite } from './behaviour';
import { withEffect } from './conversions';
import { anchoring, COORDINATES, moveTo, partAt, placing, rectOf, resizeTo, SIDES } from './parts';

const ALL_EDGES = 45;
const UNIFIED_PAGES = 0;

/** Its content, where a Widget makes the view follow the node's size, as in the templates. */
function followingContent({ node, fields }: SceneComponent): SceneNode | undefined {
  const content = partAt(fields._content);
  const view = content?.parent;
  const follows = view?.parent === node && view.component('cc.Widget')?.fields._alignFlags === ALL_EDGES;
  return follows && !content?.component('cc.Widget') ? content : undefined;
}

/** The content keeps to the view's top left corner, and grows across the way that it scrolls. */
function fitContent(scrollView: SceneComponent, growth: Pair, edit: Edit): void {
  const content = followingContent(scrollView);
  if (!content?.parent) return;
  const { position, size, anchor } = rectOf(content);
  const viewAnchor = rectOf(content.parent).anchor;
  for (const axis of AXES) {
    const scrolls = scrollView.fields[axis === 0 ? 'horizontal' : 'vertical'];
    if (!scrolls) size[axis] += growth[axis];
    position[axis] += growth[axis] * ((scrolls ? axis : anchor[axis]) - viewAnchor[axis]);
  }
  resizeTo(content, size, edit);
  moveTo(content, position, edit);
}

function fitPages(pageView: SceneComponent, growth: Pair, edit: Edit): void {
  fitContent(pageView, growth, edit);
  if (pageView.fields._sizeMode !== UNIFIED_PAGES) return;
  for (const page of followingContent(pageView)?.children ?? [])
    resizeTo(page, rectOf(page).size.map((length, axis) => length + (growth[axis] ?? 0)) as Pair, edit);
}

/** Content that is smaller than its view is moved to the view's edge, and larger content may leave no gap. */
function inContent(scrollView: SceneComponent): Overwrite[] {
  const { node, fields } = scrollView;
  const content = partAt(fields._content);
  if (!content?.parent) return [];
  const [inner, view] = [rectOf(content), rectOf(content.parent)];
  if (followingContent(scrollView)) view.size = rectOf(node).size;
  const moved = AXES.filter((axis) => {
    const spare = view.size[axis] - inner.size[axis];
    const gap =
      inner.position[axis] - inner.anchor[axis] * inner.size[axis] + view.anchor[axis] * view.size[axis];
    if (spare <= 0) return gap > 0 || gap < spare;
    return fields[axis === 0 ? 'horizontal' : 'vertical'] && gap !== axis * spare;
  });
  const members = moved.map((axis) => COORDINATES[axis]);
  return [{ target: content, field: '_lpos', members, cure: 'Keep the content within its scrolling range.' }];
}

function inHandle({ node, fields }: SceneComponent): Overwrite[] {
  const handle = partAt(fields._handle);
  const cure = "Resize the bar's node or the content.";
  const faded = fields._enableAutoHide ? [node, handle] : [];
  return [
    ...placing(handle, ['x', 'y', SIDES[fields._direction === 1 ? 1 : 0]], cure),
    anchoring(handle, [0, 0], cure),
    ...faded.map((part) => ({
      target: part?.component('cc.Sprite'),
      field: '_color',
      members: ['a'],
      cure: 'Switch enableAutoHide off.',
    })),
  ];
}

export const scrollView: Behaviours = {
  'cc.ScrollView': {
    afterResize: fitContent,
    overwrites: inContent,
    switches: [
      { properties: ['brake'], toggle: 'inertia', on: true },
      { properties: ['bounceDuration'], toggle: 'elastic', on: true },
    ],
  },
  'cc.ScrollBar': {
    overwrites: inHandle,
    switches: [{ properties: ['autoHideTime'], toggle: 'enableAutoHide', on: true }],
  },
  'cc.PageView': {
    setters: {
      direction: withEffect('_direction', (way) => ({ horizontal: way === 0, vertical: way !== 0 })),
    },
    afterResize: fitPages,
    overwrites: (pageView) => [
      ...inContent(pageView),
      ...['horizontal', 'vertical'].map((field, way) => ({
        target: pageView,
        field,
        value: pageView.fields._direction === way,
        cure: 'Set its direction.',
      })),
    ],
  },
  'cc.PageViewIndicator': {
    overwrites: ({ node, fields }) =>
      placing(node, [SIDES[fields._direction === 1 ? 1 : 0]], 'Set its cellSize or spacing.'),
  },
};
