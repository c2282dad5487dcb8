import { batch, nodeOf, revisionOf, textOf } from '@test/documents';
import { describe, expect, it } from 'vitest';
import { add as addComponent, create, setOn, workshop } from './merge/support';
import { change, MENU, prefab } from './prefabs/support';
import { add, component } from './project-work/faults';

// A node links its tree by these names. A script is free to give them to fields of its own.
const FIELDS = `
  @property(Prefab) _prefab = null;
  @property(Prefab) get prefab() { return this._prefab; } set prefab(value) { this._prefab = value; }
  @property({ type: Node, visible: true }) _parent = null;
  @property({ type: [Node], visible: true }) _children = [];
  @property({ visible: true }) _components = 0;
  start() { instantiate(this._prefab); }`;
const VALUES = {
  prefab: prefab('Coin'),
  _parent: 'Canvas/Title',
  _children: ['Canvas/Mascot'],
  _components: 3,
};

async function spawner() {
  const shop = workshop();
  add(
    shop.root,
    'Spawner.ts',
    component('Spawner', FIELDS, "import { instantiate, Node, Prefab } from 'cc';\n"),
  );
  const { body, text } = await batch(
    shop.agent,
    MENU,
    create('Canvas', 'Box'),
    create('Canvas/Box', 'Inner'),
    addComponent('Canvas/Box/Inner', 'Spawner', VALUES),
  );
  expect(body.status, text).toBe('applied');
  const values = async () => (await nodeOf(shop.agent, MENU, 'Canvas/Box/Inner')).components.Spawner;
  return { ...shop, values };
}

describe("a script's field with the name of one of a node's links", () => {
  it('is set, read and checked, and counts in the revision', async () => {
    const { agent, values } = await spawner();
    expect(await values()).toMatchObject(VALUES);
    expect((await agent.ok('project_query.check', {})).problems).toEqual([]);
    const before = await revisionOf(agent, MENU);
    await batch(agent, MENU, setOn('Canvas/Box/Inner', 'Spawner', { _parent: 'Canvas' }));
    expect(await revisionOf(agent, MENU)).not.toBe(before);
  });

  it('keeps its references when its node becomes an instance', async () => {
    const { agent, values } = await spawner();
    const reply = await change(agent, 'prefab_edit.create', {
      document: MENU,
      node: 'Canvas/Box',
      prefab: prefab('Box'),
    });
    expect(reply.status, JSON.stringify(reply)).toBe('applied');
    expect(await values()).toMatchObject(VALUES);
  });

  it('leaves the nodes in it alone when its stale component is dropped', async () => {
    const { root, agent } = await spawner();
    await change(agent, 'prefab_edit.create', { document: MENU, node: 'Canvas/Box', prefab: prefab('Box') });
    await batch(agent, MENU, addComponent('Canvas/Box/Inner', 'Spawner', VALUES));
    await batch(agent, prefab('Box'), { op: 'delete', node: 'Box/Inner' });
    const reply = await change(agent, 'prefab_edit.revert', { document: MENU, node: 'Canvas/Box' });
    expect(reply.status, JSON.stringify(reply)).toBe('applied');
    expect(textOf(root, MENU)).toContain('"Mascot"');
  });

  it.each([
    ['a plain node', false],
    ['an instance', true],
  ])('conflicts when both sides of a merge change it on %s', async (_, asInstance) => {
    const { agent, merge } = await spawner();
    if (asInstance)
      await change(agent, 'prefab_edit.create', {
        document: MENU,
        node: 'Canvas/Box',
        prefab: prefab('Box'),
      });
    const count = (_components: number) => [setOn('Canvas/Box/Inner', 'Spawner', { _components })];
    expect((await merge(MENU, count(4), count(5))).conflicts).toMatchObject([{ ours: 4, theirs: 5 }]);
  });
});
