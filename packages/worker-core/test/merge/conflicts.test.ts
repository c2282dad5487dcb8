import { describe, expect, it } from 'vitest';
import { LEVEL, MENU, prefab } from '../prefabs/support';
import { add, create, move, named, remove, set, setOn, workshop } from './support';

const { merge } = workshop();
const [TITLE, MASCOT, BONUS] = ['Canvas/Title', 'Canvas/Mascot', 'Canvas/World/BonusCoin'];
const BUTTONS = 'Canvas/Buttons';

describe('values', () => {
  it('a conflict has its node, property and three values, and all else is merged', async () => {
    const { conflicts, get, take } = await merge(
      MENU,
      [setOn(TITLE, 'Label', { string: '我们' })],
      [setOn(TITLE, 'Label', { string: 'Theirs', fontSize: 33 }), create('Canvas', 'New')],
      [setOn(TITLE, 'Label', { string: 'Base' })],
    );
    expect(conflicts).toMatchObject([
      { node: TITLE, component: 'Label', property: 'string', base: 'Base', ours: '我们', theirs: 'Theirs' },
    ]);
    expect((await get(TITLE)).components.Label).toMatchObject({ string: '我们', fontSize: 33 });
    expect((await get('Canvas/New')).name).toBe('New');
    take('theirs');
    expect((await get(TITLE)).components.Label.string).toBe('Theirs');
  });

  it.each([MASCOT, BONUS])('the two fields of the rotation of %s are one conflict', async (node) => {
    const turn = (z: number) => [set(node, { rotation: [0, 0, z] })];
    const { conflicts, get, take } = await merge(node === BONUS ? LEVEL : MENU, turn(10), turn(20));
    expect(conflicts).toMatchObject([{ node, property: 'rotation', ours: [0, 0, 10], theirs: [0, 0, 20] }]);
    take('theirs');
    expect(await get(node)).toMatchObject({ rotation: [0, 0, 20] });
    expect(await get(node)).not.toHaveProperty('quaternion');
  });

  it('two masks that differ in their low bits conflict', async () => {
    const layer = (mask: number) => (elements) => Object.assign(named(elements, 'Title'), { _layer: mask });
    expect((await merge(MENU, layer(2 ** 30 + 1), layer(2 ** 30 + 2))).conflicts).toHaveLength(1);
  });

  it('a reference into an instance and a plain one are the same property', async () => {
    const point = (node: string) => [setOn('Canvas', 'Level', { world: node })];
    const { conflicts, get, take } = await merge(LEVEL, point('Canvas/Grass'), point(`${BONUS}/Icon`));
    expect(conflicts).toMatchObject([{ property: 'world', base: 'Canvas/World', ours: 'Canvas/Grass' }]);
    expect((await get('Canvas')).components.Level.world).toBe('Canvas/Grass');
    take('theirs');
    expect((await get('Canvas')).components.Level.world).toBe(`${BONUS}/Icon`);
  });

  it('items of a list merge only while they keep their positions', async () => {
    const [ten, twenty] = [10, 20].map((score) => ({ score, message: 'Same' }));
    const list = (...milestones: object[]) => [setOn('Canvas', 'Level', { milestones })];
    const reworded = list({ ...ten, message: 'New' }, twenty);
    const { conflicts, get } = await merge(LEVEL, reworded, list(ten, twenty, ten), list(ten, twenty));
    expect(conflicts).toEqual([]);
    expect((await get('Canvas')).components.Level.milestones).toEqual([
      { ...ten, message: 'New' },
      twenty,
      ten,
    ]);
    expect((await merge(LEVEL, reworded, list(twenty, ten), list(ten, twenty))).conflicts).toMatchObject([
      { property: 'milestones' },
    ]);
  });
});

it('an item that moved and was edited too is not taken for its neighbour', async () => {
  const units =
    (...rows: [string, number, number][]) =>
    (elements) => {
      named(elements, 'Title').units = rows.map(([name, health, speed]) => ({
        name,
        icon: `${name}.png`,
        health,
        speed,
      }));
    };
  const { conflicts } = await merge(
    MENU,
    units(['spear', 1, 5], ['bow', 2, 1]),
    units(['bow', 3, 1], ['spear', 4, 1]),
    units(['spear', 1, 1], ['bow', 2, 1]),
  );
  expect(conflicts).toMatchObject([{ property: 'units' }]);
});

describe('a deletion', () => {
  it.each([
    ['changed', [set('Canvas/HelpPanel/Text', { scale: [2, 2, 1] })]],
    ['added', [create('Canvas/HelpPanel/Close', 'Icon')]],
    ['moved', [move('Canvas/HelpPanel', { parent: MASCOT })]],
    ['reordered', [move('Canvas/HelpPanel/Close', { index: 0 })]],
    ['now refers to', [setOn(`${BUTTONS}/Play`, 'Button', { target: 'Canvas/HelpPanel/Text' })]],
  ])('conflicts with what the other side %s', async (what, ops) => {
    const { conflicts, get, take, paths } = await merge(MENU, [remove('Canvas/HelpPanel')], ops);
    expect(conflicts).toMatchObject([
      { kind: 'deleted', ours: 'deleted', theirs: expect.stringContaining(what) },
    ]);
    expect((await paths()).join()).not.toContain('HelpPanel');
    take('theirs');
    // The deletion had cleared this reference.
    expect((await get('Canvas')).components.Menu.helpPanel).toContain('HelpPanel');
  });

  it('gives back what was moved into it', async () => {
    const { conflicts, paths } = await merge(MENU, [remove(MASCOT)], [move(TITLE, { parent: MASCOT })]);
    expect(conflicts).toHaveLength(1);
    expect(await paths()).toContain(TITLE);
  });

  it('does not conflict with pointing a reference elsewhere', async () => {
    const { conflicts, get } = await merge(
      MENU,
      [remove('Canvas/HelpPanel')],
      [setOn('Canvas', 'Menu', { helpPanel: MASCOT })],
    );
    expect(conflicts).toEqual([]);
    expect((await get('Canvas')).components.Menu.helpPanel).toBe(MASCOT);
  });

  it("of an instance's component conflicts with a new override of it", async () => {
    const icon = `${BONUS}/Icon`;
    const { conflicts, get, take } = await merge(
      LEVEL,
      [{ op: 'remove_component', node: icon, component: 'Sprite' }],
      [setOn(icon, 'Sprite', { grayscale: true })],
    );
    expect(conflicts).toMatchObject([{ kind: 'deleted', ours: 'removed' }]);
    expect((await get(icon)).components.Sprite).toBeUndefined();
    take('theirs');
    expect((await get(icon)).components.Sprite.grayscale).toBe(true);
  });

  it('of a component conflicts with a new one that needs it', async () => {
    const { conflicts } = await merge(
      MENU,
      [{ op: 'remove_component', node: 'Canvas/Box', component: 'UITransform' }],
      [add('Canvas/Box', 'Sprite')],
      [create('Canvas', 'Box', { components: { UITransform: {} } })],
    );
    expect(conflicts).toMatchObject([{ component: 'UITransform', theirs: expect.stringContaining('needs') }]);
  });
});

describe('structure', () => {
  it('two moves that make a cycle conflict, and each side can win', async () => {
    const { conflicts, paths, take } = await merge(
      MENU,
      [move(TITLE, { parent: MASCOT })],
      [move(MASCOT, { parent: TITLE })],
    );
    expect(conflicts).toMatchObject([{ kind: 'cycle' }]);
    expect(await paths()).toContain('Canvas/Mascot/Title');
    take('theirs');
    expect(await paths()).toContain('Canvas/Title/Mascot');
  });

  it('two parents for one node conflict, and so do two places among its siblings', async () => {
    const parents = await merge(MENU, [move(TITLE, { parent: MASCOT })], [move(TITLE, { parent: BUTTONS })]);
    expect(parents.conflicts).toMatchObject([
      { kind: 'parent', base: 'Canvas', ours: MASCOT, theirs: BUTTONS },
    ]);
    const places = await merge(MENU, [move(TITLE, { index: 5 })], [move(TITLE, { index: 8 })]);
    expect(places.conflicts).toMatchObject([{ kind: 'order', node: 'Canvas', property: 'children' }]);
  });

  it('moves of different siblings and new nodes all keep their places', async () => {
    const { conflicts, paths } = await merge(
      MENU,
      [move('Canvas/Tip', { index: 0 }), create('Canvas', 'Ours'), move('Canvas/Ours', { index: 4 })],
      [move('Canvas/Background', { index: 5 }), create('Canvas', 'Theirs')],
    );
    expect(conflicts).toEqual([]);
    expect((await paths()).flatMap((path) => /^Canvas\/(\w+)$/.exec(path)?.[1] ?? []).join(' ')).toBe(
      'Tip Camera Title Ours Subtitle Mascot Coin Background Buttons HelpPanel Theirs',
    );
  });

  it('a component that both sides add is one, and two that exclude each other conflict', async () => {
    const box = [create('Canvas', 'Box')];
    const faded = (opacity: number) => [add('Canvas/Box', 'UIOpacity', { opacity })];
    const same = await merge(MENU, faded(9), faded(9), box);
    expect(same.conflicts).toEqual([]);
    expect(Object.keys((await same.get('Canvas/Box')).components).join()).not.toContain('#1');
    expect((await merge(MENU, faded(255), faded(9), box)).conflicts).toMatchObject([
      { ours: 255, theirs: 9 },
    ]);
    const rivals = await merge(MENU, [add('Canvas/Box', 'Sprite')], [add('Canvas/Box', 'Label')], box);
    expect(rivals.conflicts).toMatchObject([{ kind: 'components' }]);
    rivals.take('theirs');
    expect(Object.keys((await rivals.get('Canvas/Box')).components)).toEqual(['UITransform', 'Label']);
  });

  it.each([
    ['no ids', () => null],
    ['one id for all', (elements) => named(elements, 'Icon')._prefab],
  ])('nodes with %s are not mistaken for their neighbours', async (_, infoOf) => {
    const { conflicts, get, paths } = await merge(
      prefab('Coin'),
      (elements) => Object.assign(named(elements, 'Sparkle'), { _active: false }),
      (elements) => elements[1]._children.reverse(),
      (elements) => {
        for (const name of ['Icon', 'Sparkle'])
          elements[named(elements, name)._prefab.__id__].fileId = infoOf(elements) ? 'same' : '';
      },
    );
    expect(conflicts).toEqual([]);
    expect(await paths()).toEqual(['Coin', 'Coin/Sparkle', 'Coin/Icon']);
    expect((await get('Coin/Sparkle')).active).toBe(false);
  });
});

describe('what saving does by itself', () => {
  const savedAt = (size: number) => (elements) => {
    named(elements, 'Play')._lpos.y = size;
    named(elements, 'Mascot')._objFlags = size;
    elements.find(({ __type__ }) => __type__ === 'cc.Camera')._orthoHeight = size;
    for (const label of elements.filter(({ __type__ }) => __type__ === 'cc.Label'))
      label._actualFontSize = size;
  };
  const older = (elements) => {
    for (const element of elements) {
      for (const key of ['_mobility', '__editorExtras__', '_underlineHeight']) delete element[key];
      if (element.__type__ === 'cc.UITransform') element._priority = 0;
    }
  };
  const newer = (elements) => {
    for (const element of elements) {
      delete element._priority;
      if (element.__type__ === 'cc.Node') Object.assign(element, { _mobility: 0, __editorExtras__: {} });
      if (element.__type__ === 'cc.Label') element._underlineHeight = 2;
      if (element._lpos?.x) element._lpos.x *= 1 + 1e-8;
    }
  };

  it('never conflicts, with itself or with a deletion', async () => {
    expect((await merge(MENU, savedAt(512), savedAt(1024))).conflicts).toEqual([]);
    expect((await merge(MENU, savedAt(512), [remove(BUTTONS), remove(MASCOT)])).conflicts).toEqual([]);
  });

  it('does not outlast the Layout that caused it', async () => {
    const { conflicts, get } = await merge(MENU, savedAt(512), [
      { op: 'remove_component', node: BUTTONS, component: 'Layout' },
    ]);
    expect(conflicts).toEqual([]);
    expect((await get(`${BUTTONS}/Play`)).position[1]).not.toBe(512);
  });

  it('gives way to edits when another version saved the file', async () => {
    const ops = [remove(BUTTONS), set(MASCOT, { x: 7 }), setOn(TITLE, 'Label', { underlineHeight: 5 })];
    const { conflicts, get, text } = await merge(MENU, newer, ops, older);
    expect(conflicts).toEqual([]);
    expect((await get(MASCOT)).position[0]).toBe(7);
    expect((await get(TITLE)).components.Label.underlineHeight).toBe(5);
    expect(text()).not.toContain('"Buttons"');
  });

  it('keeps fields that nothing knows, but a renamed one conflicts with its change', async () => {
    const level = (elements) => elements.find((element) => 'spawnPoints' in element);
    const { conflicts, text } = await merge(
      LEVEL,
      (elements) => Object.assign(level(elements), { lives: 5, constructor: 'ours' }),
      (elements) => {
        Object.assign(level(elements), { lives: undefined, hearts: 3 });
        named(elements, 'Player').plugin = { tag: 'theirs' };
      },
      (elements) => Object.assign(level(elements), { lives: 3 }),
    );
    expect(conflicts).toMatchObject([{ property: 'lives', base: 3, ours: 5, theirs: undefined }]);
    for (const kept of ['"constructor": "ours"', '"tag": "theirs"', '"hearts": 3'])
      expect(text()).toContain(kept);
  });
});
