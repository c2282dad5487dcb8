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
const label = (fields: object, more: Partial<NodeCase> = {}): NodeCase => ({
  name: 'A',
  with: { Label: { _string: 'Continue playing', _fontSize: 30, ...fields } },
  ...more,
});
const masked = (child: NodeCase): NodeCase => ({ name: 'P', with: { Mask: {} }, children: [child] });
const scripted = (children: NodeCase[], more: Partial<NodeCase> = {}): NodeCase => ({
  name: 'P',
  with: { Script: {} },
  children,
  ...more,
});
const list = (children: NodeCase[]): NodeCase => ({
  name: 'Scroll',
  with: { ScrollView: { _content: '@Content' }, Sprite: {} },
  children: [
    { name: 'View', with: { Mask: {} }, children: [{ name: 'Content', size: [100, 3000], children }] },
  ],
});
const worldCamera: NodeCase = {
  name: 'Main',
  size: null,
  at: [0, 0, 10],
  with: { Camera: { _visibility: DEFAULT_LAYER } },
};

function problems(roots: NodeCase[], importer?: 'prefab'): string[] {
  const layout = project.layOut(project.add(roots, importer));
  return layoutProblems(project, [layout]).map(
    ({ kind, object, mayBeMeant }) => `${kind} ${object.name}${mayBeMeant ? '?' : ''}`,
  );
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
    [
      'not_rendered',
      "on a distant flat camera's layer",
      [
        { ...worldCamera, at: [-9000, 0, 10], with: { Camera: { _visibility: 1, _projection: 0 } } },
        canvas([button({ layer: 1 })]),
      ],
    ],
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
    [
      'unreachable',
      'under a scale z of 0',
      [canvas([{ name: 'P', scale: [1, 1, 0], children: [button()] }])],
    ],
    ['unreachable', 'outside its Mask', [canvas([masked(button({ at: [200, 0] }))])]],
    ['unreachable', 'beyond the content of its list', [canvas([list([button({ at: [0, -1700] })])])]],
    ['unreachable', 'a Slider without a handle', [canvas([{ name: 'A', with: { Slider: {} } }])]],
    ['text_overflow', 'clamped', [canvas([label({ _overflow: 1, _enableWrapText: false })])]],
    ['text_overflow', 'wrapped out of its height', [canvas([label({ _overflow: 1 }, { size: [140, 40] })])]],
    ['text_overflow', 'shrunk to nothing', [canvas([label({ _overflow: 2 }, { size: [30, 10] })])]],
    ['text_overflow', 'wider than its Button', [canvas([button({ name: 'B', children: [label({})] })])]],
    ['text_overflow', 'cut by a Mask', [canvas([masked(label({}))])]],
    ['text_overflow', "wider than a Label's picture", [canvas([label({ _string: 'W'.repeat(90) })])]],
    [
      'missing_glyph',
      'an image of a RichText',
      [canvas([{ name: 'A', with: { RichText: { _string: "<img src='x'/>" } } }])],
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
    ['a Sprite with a scale z of 0', [{ name: 'A', scale: [1, 1, 0], with: SPRITE }]],
    ['a caption under an icon', [button({ name: 'B', children: [label({}, { at: [0, -70] })] })]],
    ['text that wraps within its node', [label({ _overflow: 1 }, { size: [140, 80] })]],
    ['a transparent EditBox', [{ name: 'A', with: { Sprite: {}, EditBox: {} } }]],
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

describe('what real games have on purpose is marked so', () => {
  it.each<[string, string, NodeCase[]]>([
    [
      'not_rendered',
      'a container with no frame',
      [{ name: 'A', with: { Sprite: {} }, children: [button({ name: 'B' })] }],
    ],
    ['not_rendered', 'a hot spot', [button({ with: { Sprite: {}, Button: {} } })]],
    ['zero_size', 'a bar that a script grows', [scripted([{ name: 'A', size: [0, 10], with: SPRITE }])]],
    ['zero_size', 'a dialog that a script scales up', [scripted([button()], { scale: [0, 0] })]],
    ['off_screen', 'a page that a script slides in', [scripted([button()], { at: [2000, 0] })]],
    ['off_screen', "a script's scenery", [scripted([{ name: 'A', at: [2000, 0], with: SPRITE }])]],
    ['blocked', "a layer of a script's dialog", [scripted([button(), shade()])]],
  ])('%s: %s', (kind, _title, children) => {
    expect(problems([canvas(children)])).toEqual([`${kind} A?`]);
  });

  it("but not a control that has left a script's panel", () => {
    expect(problems([canvas([scripted([button({ at: [2000, 0] })])])])).toEqual(['off_screen A']);
  });
});
