import { describe, expect, it } from 'vitest';
import { layoutProblems } from '../../src/rules';
import { BUTTON, canvas, DEFAULT_LAYER, type NodeCase, SPRITE, STRETCH, UiProject } from './ui-project';

const project = new UiProject();
const button = (more: Partial<NodeCase> = {}): NodeCase => ({ name: 'A', with: BUTTON, ...more });
const shade = (more: Partial<NodeCase> = {}): NodeCase => ({
  name: 'Shade',
  with: { ...STRETCH, BlockInputEvents: {} },
  ...more,
});
const worldCamera: NodeCase = {
  name: 'Main',
  size: null,
  at: [0, 0, 10],
  with: { Camera: { _visibility: DEFAULT_LAYER } },
};

function problems(roots: NodeCase[], importer?: 'prefab'): string[] {
  const layout = project.layOut(project.add(roots, importer));
  return layoutProblems(project, [layout]).map(({ kind, object }) => `${kind} ${object.name}`);
}

describe('planted faults', () => {
  it.each<[string, string, NodeCase[]]>([
    ['off_screen', 'beyond an edge', [canvas([{ name: 'A', at: [900, 0], with: SPRITE }])]],
    ['off_screen', 'a control half outside', [canvas([button({ at: [640, 0] })])]],
    [
      'off_screen',
      'once for a subtree',
      [canvas([button({ at: [0, 900], children: [{ name: 'B', with: SPRITE }] })])],
    ],
    ['off_screen', 'behind the camera', [canvas([button({ at: [0, 0, 1500] })])]],
    ['not_rendered', 'outside the Canvas', [canvas([]), button()]],
    ['not_rendered', 'on a layer that no camera sees', [canvas([button({ layer: 1 })])]],
    ['not_rendered', "on the 3D camera's layer", [worldCamera, canvas([button({ layer: DEFAULT_LAYER })])]],
    ['not_rendered', 'without a camera', [canvas([], { with: { Canvas: {} }, children: [button()] })]],
    ['not_rendered', 'a Sprite without a frame', [canvas([{ name: 'A', with: { Sprite: {} } }])]],
    [
      'not_rendered',
      'a frame that is gone',
      [canvas([{ name: 'A', with: { Sprite: { _spriteFrame: { __uuid__: 'gone' } } } }])],
    ],
    ['blocked', 'under BlockInputEvents', [canvas([button(), shade()])]],
    ['blocked', 'under a larger Button', [canvas([button(), button({ name: 'B', size: [300, 300] })])]],
    ['blocked', 'by its own child', [canvas([button({ children: [shade()] })])]],
    ['overlap', 'of two Buttons', [canvas([button(), button({ name: 'B', at: [60, 0] })])]],
    ['zero_size', 'a Button without height', [canvas([button({ size: [100, 0] })])]],
    ['zero_size', 'under a scale of 0', [canvas([{ name: 'P', scale: [0, 0], children: [button()] }])]],
    [
      'zero_size',
      'under a Mask without area',
      [canvas([{ name: 'P', size: [0, 0], with: { Mask: {} }, children: [button()] }])],
    ],
  ])('%s: %s', (kind, _title, roots) => {
    expect(problems(roots)).toEqual([`${kind} A`]);
  });

  it('two Buttons in one place both overlap and block', () => {
    expect(problems([canvas([button(), button({ name: 'B' })])])).toEqual(['blocked A', 'overlap A']);
  });

  it('names the resolutions that have a problem', () => {
    const url = project.add([canvas([button({ at: [0, 310] })])]);
    const found = layoutProblems(project, [project.layOut(url), project.layOut(url, [2340, 1080])]);
    expect(found).toMatchObject([{ kind: 'off_screen', resolutions: [[2340, 1080]] }]);
  });
});

describe('no false alarm', () => {
  const list = (children: NodeCase[]): NodeCase => ({
    name: 'Scroll',
    with: { ScrollView: { _content: '@Content' }, Sprite: {} },
    children: [
      { name: 'View', with: { Mask: {} }, children: [{ name: 'Content', size: [100, 3000], children }] },
    ],
  });

  it.each<[string, NodeCase[]]>([
    [
      'inactive nodes',
      [button({ at: [900, 0], active: false }), button({ name: 'B' }), shade({ active: false })],
    ],
    [
      'a disabled blocker',
      [button(), shade({ with: { ...STRETCH, BlockInputEvents: { _enabled: false } } })],
    ],
    ['scroll content', [list([button({ at: [0, -1200] })])]],
    [
      'a masked item over a Button',
      [button({ name: 'B', at: [0, -200] }), list([button({ at: [0, -200] })])],
    ],
    ['a background larger than the screen', [{ name: 'A', size: [4000, 4000], with: SPRITE }]],
    ["a dialog's own Buttons", [shade({ children: [button()] })]],
    ['a Sprite over a Button', [button(), { name: 'B', size: [300, 300], with: SPRITE }]],
    ['Buttons that only touch', [button(), button({ name: 'B', at: [100, 0] })]],
    ['a close button on a card', [button({ size: [400, 400] }), button({ name: 'B', at: [150, 150] })]],
    ['an empty container', [{ name: 'P', size: [0, 0], children: [button()] }]],
    [
      'a frame that a script sets',
      [
        { name: 'P', with: { Script: { icon: '@A.Sprite' } } },
        { name: 'A', with: { Sprite: {} } },
      ],
    ],
    [
      'a panel that a clip slides in',
      [{ name: 'P', at: [2000, 0], with: { Animation: {} }, children: [button()] }],
    ],
    [
      'a dialog that a script shows',
      [button(), shade({ with: { ...shade().with, Script: {} }, children: [button({ name: 'B' })] })],
    ],
  ])('%s', (_title, children) => {
    expect(problems([canvas(children)])).toEqual([]);
  });

  it('a prefab, which has no Canvas and is placed by its user', () => {
    expect(problems([button({ at: [5000, 0], layer: 1 })], 'prefab')).toEqual([]);
  });
});
