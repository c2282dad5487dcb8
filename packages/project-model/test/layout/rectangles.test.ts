import { describe, expect, it } from 'vitest';
import { CASES } from './cases';
import { canvas, type NodeCase, STRETCH, UiProject } from './ui-project';

const project = new UiProject();
const nodeOf = (scene: NodeCase, name: string) =>
  project.layOut(project.add([scene]), [1280, 960]).nodes.find((node) => node.name === name);

describe('rectangles', () => {
  it.each(CASES)('%s', (_title, scene, name, rect) => {
    expect(nodeOf(scene, name)?.worldRect()).toEqual(rect.map((value) => expect.closeTo(value)));
  });

  it.each([
    [true, false, [1280, 640]],
    [false, true, [1440, 720]],
    [true, true, [1280, 720]],
    [false, false, [1280, 720]],
  ])('fits a Canvas with fitWidth %s and fitHeight %s', (fitWidth, fitHeight, size) => {
    const fitted = new UiProject({ fitWidth, fitHeight });
    expect(fitted.layOut(fitted.add([canvas([])]), [2000, 1000]).nodes[0].size).toEqual(size);
  });

  it('puts a prefab under a Canvas that fills the screen', () => {
    const url = project.add([{ name: 'Dialog', active: false, with: STRETCH }], 'prefab');
    expect(project.layOut(url).nodes.map((node) => node.worldRect())).toEqual([[0, 0, 1280, 720]]);
  });
});

describe('text', () => {
  const label = (Label: Record<string, unknown>) => nodeOf(canvas([{ name: 'A', with: { Label } }]), 'A');

  it('ignores the saved size, and marks its own as an estimate', () => {
    const node = label({ _string: '开始游戏', _fontSize: 30, _lineHeight: 50 });
    expect(node).toMatchObject({ size: [120, 63], sizeEstimated: true });
  });

  it('wraps between words', () => {
    expect(label({ _string: 'aaa bbb ccc', _overflow: 3 })?.size).toEqual([100, expect.closeTo(3.26 * 40)]);
  });

  it('does not mark a Label of fixed size', () => {
    expect(label({ _string: 'A long text', _overflow: 2 })).toMatchObject({
      size: [100, 100],
      sizeEstimated: false,
    });
  });

  it('leaves the tags of a RichText out', () => {
    const RichText = { _string: '<color=#ff0000>一</color><size=80>二</size><br/>三' };
    expect(nodeOf(canvas([{ name: 'A', with: { RichText } }]), 'A')?.size).toEqual([
      120,
      expect.closeTo(2.26 * 40),
    ]);
  });

  it('marks what a Layout places after a text', () => {
    const children = [
      { name: 'Text', with: { Label: {} } },
      { name: 'Icon', children: [{ name: 'A' }] },
    ];
    expect(
      nodeOf(canvas([{ name: 'L', with: { Layout: { _layoutType: 1 } }, children }]), 'A')?.placeEstimated,
    ).toBe(true);
  });
});
