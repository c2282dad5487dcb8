import { allNodes, nodeOf } from '@test/documents';

const PREFABS = ['Coin', 'CoinRow', 'Island', 'HudButton'].map(
  (name) => `db://assets/prefabs/${name}.prefab`,
);
export const FIXTURE_DOCUMENTS = [
  'db://assets/scenes/Level.scene',
  'db://assets/scenes/Menu.scene',
  PREFABS[2],
  PREFABS[1],
];

/** Every node with all its values, by id, and references as ids. */
export async function snapshot(agent, document) {
  const rows = await allNodes(agent, document);
  const idOf = new Map(rows.map(({ path, id }) => [path, id]));
  const byId = (value) => {
    if (typeof value === 'string') return idOf.get(value) ?? value;
    if (Array.isArray(value)) return value.map(byId);
    if (value === null || typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [
        key,
        /^(string|component|handler)$/.test(key) ? member : byId(member),
      ]),
    );
  };
  const nodes = new Map();
  for (const [index, row] of rows.entries()) {
    const { id, path, components, ...values } = await nodeOf(agent, document, row.id, true);
    const parent = rows.slice(0, index).findLast((other) => `${other.path}/${row.name}` === path)?.id;
    nodes.set(id, { id, path, parent, values, components: byId(components), types: row.components });
  }
  return nodes;
}

/** One op for the document as it is, from a list of random numbers. It may well be one that has to be refused. */
export function randomOp(nodes, dice, prefabs = PREFABS) {
  const rolls = [...dice];
  const roll = (sides) => rolls.pop() % sides;
  const pick = (list) => list[roll(list.length)];
  const all = [...nodes.values()];
  const having = (type) => pick(all.filter((node) => type in node.components))?.id;
  const any = () => pick(all)?.id;
  const name = `N${roll(1000)}`;
  const vector = () => [roll(400) - 200, roll(400) / 8, 0];
  const set = (type, values) => ({ op: 'set', node: having(type), components: { [type]: values } });
  const some = (make) => Array.from({ length: roll(3) }, make);
  const op = pick([
    () => ({
      op: 'create',
      parent: any(),
      spec: { name, position: vector(), components: { Label: { string: name } } },
    }),
    () => ({ op: 'create', parent: any(), spec: { name, template: pick(['Button', 'Toggle', 'Cube']) } }),
    () => ({ op: 'create', parent: any(), spec: { name, prefab: pick(prefabs), position: vector() } }),
    () => ({ op: 'set', node: any(), props: { position: vector(), active: roll(4) > 0 } }),
    () => ({ op: 'set', node: any(), props: { name, rotation: [0, roll(90), roll(360)], scale: [2, 2, 1] } }),
    () => ({ op: 'move', node: any(), parent: any() }),
    () => ({ op: 'move', node: any(), index: roll(3) }),
    () => ({ op: 'duplicate', node: any(), name }),
    () => ({ op: 'delete', node: any() }),
    () => ({ op: 'add_component', node: any(), component: pick(['UIOpacity', 'Button', 'Coin', 'Level']) }),
    () => {
      const type = pick(['Spin', 'Coin', 'Sprite', 'Label', 'Button', 'UIOpacity']);
      return { op: 'remove_component', node: having(type), component: type };
    },
    () => set('Label', { string: name, fontSize: 10 + roll(50) }),
    () => set('Sprite', { color: [roll(256), roll(256), 0, 255] }),
    () => set('Button', { target: any() }),
    () =>
      set('Button', {
        clickEvents: some(() => ({
          target: having('Sprite'),
          component: 'Sprite',
          handler: 'destroy',
          customEventData: name,
        })),
      }),
    () =>
      set('Coin', { value: 1 + roll(9), reveals: roll(4) ? any() : null, icon: having('Sprite') ?? null }),
    () =>
      set('Level', {
        luckyCoins: some(() => having('Coin') ?? null),
        milestones: some(() => ({ score: roll(9), message: name })),
      }),
  ])();
  return 'node' in op && op.node === undefined ? { op: 'create', spec: { name } } : op;
}
