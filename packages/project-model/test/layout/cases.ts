import type { Rect } from '../../src/space';
import { canvas, type NodeCase, SPRITE, STRETCH } from './ui-project';

const cells = (count: number, more: Partial<NodeCase> = {}): NodeCase[] =>
  Array.from({ length: count }, (_, index) => ({ name: `C${index}`, size: [100, 50], ...more }));

/** Each names a node, and its rectangle in a 1280x720 design shown at 1280x960 with fitWidth. */
export const CASES: [title: string, scene: NodeCase, node: string, rect: Rect][] = [
  ['a Canvas grows with the screen', canvas([]), 'Canvas', [0, 0, 1280, 960]],
  [
    'a Canvas without a Widget keeps its size',
    canvas([], { with: { Canvas: {} } }),
    'Canvas',
    [0, 0, 1280, 720],
  ],
  [
    'anchor and scale',
    canvas([{ name: 'A', at: [10, 20], anchor: [0, 1], scale: [2, -1] }]),
    'A',
    [650, 500, 200, 100],
  ],
  [
    "a parent's rotation",
    canvas([{ name: 'P', angle: 90, children: [{ name: 'A', at: [100, 0], size: [40, 20] }] }]),
    'A',
    [630, 560, 20, 40],
  ],
  [
    'a Widget in the top right corner, mirrored',
    canvas([
      {
        name: 'A',
        anchor: [0, 0],
        scale: [-2, 1],
        with: { Widget: { _alignFlags: 33, _right: 10, _top: 20 } },
      },
    ]),
    'A',
    [1070, 840, 200, 100],
  ],
  [
    'a Widget stretched by percentages',
    canvas([
      {
        name: 'A',
        with: { Widget: { _alignFlags: 42, _left: 0.25, _isAbsLeft: false, _verticalCenter: 30 } },
      },
    ]),
    'A',
    [320, 460, 960, 100],
  ],
  [
    'a Widget that targets a farther ancestor',
    canvas([
      {
        name: 'P',
        at: [50, 70],
        scale: [2, 2],
        children: [{ name: 'A', with: { Widget: { _alignFlags: 12, _target: '@Canvas' } } }],
      },
    ]),
    'A',
    [0, 0, 200, 200],
  ],
  [
    'a vertical Layout that resizes itself and skips inactive children',
    canvas([
      {
        name: 'L',
        with: { Layout: { _layoutType: 2, _resizeMode: 1, _spacingY: 10, _paddingTop: 5 } },
        children: [{ name: 'Off', active: false }, ...cells(3)],
      },
    ]),
    'L',
    [590, 392.5, 100, 175],
  ],
  [
    'a stretched Layout that resizes its children, right to left',
    canvas([
      {
        name: 'L',
        with: { ...STRETCH, Layout: { _layoutType: 1, _resizeMode: 2, _horizontalDirection: 1 } },
        children: cells(4),
      },
    ]),
    'C0',
    [960, 455, 320, 50],
  ],
  [
    'a grid that wraps',
    canvas([
      {
        name: 'L',
        size: [250, 200],
        with: { Layout: { _layoutType: 3, _spacingX: 10, _spacingY: 10 } },
        children: cells(4),
      },
    ]),
    'C3',
    [625, 470, 100, 50],
  ],
  [
    'nested Layouts',
    canvas([
      {
        name: 'Outer',
        with: { Layout: { _layoutType: 2, _resizeMode: 1 } },
        children: [
          { name: 'Inner', with: { Layout: { _layoutType: 2, _resizeMode: 1 } }, children: cells(5) },
          { name: 'A' },
        ],
      },
    ]),
    'A',
    [590, 305, 100, 100],
  ],
  [
    'short scroll content goes to the top',
    canvas([
      {
        name: 'Scroll',
        size: [200, 400],
        with: { ScrollView: { _content: '@A', horizontal: false } },
        children: [{ name: 'View', size: [200, 400], children: [{ name: 'A' }] }],
      },
    ]),
    'A',
    [590, 580, 100, 100],
  ],
  [
    'a ProgressBar sizes its bar',
    canvas([
      {
        name: 'P',
        with: { ProgressBar: { _barSprite: '@A.Sprite', _totalLength: 200, _progress: 0.25 } },
        children: [{ name: 'A', size: [200, 20], with: SPRITE }],
      },
    ]),
    'A',
    [540, 470, 50, 20],
  ],
  [
    'a Slider places its handle',
    canvas([
      {
        name: 'S',
        size: [300, 20],
        with: { Slider: { _handle: '@A.Sprite', _progress: 1 } },
        children: [{ name: 'A', size: [20, 20], with: SPRITE }],
      },
    ]),
    'A',
    [780, 470, 20, 20],
  ],
];
