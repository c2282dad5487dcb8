import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Served, serve } from '@test/serve';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const CLASSES = [
  ['玩家', '速度'],
  ['Hero角色', 'hp值'],
  ['enemy', '$gold'],
];

let game: Served;

beforeAll(async () => {
  game = await serve();
  for (const [name, field] of CLASSES) {
    const content = `import { _decorator, Component } from 'cc';
const { ccclass, property } = _decorator;
@ccclass('${name}')
export class ${name} extends Component {
  @property ${field} = 1;
}
`;
    await game.ok('asset_edit.create', { asset: `db://assets/${name}.ts`, content });
    const { revision } = await game.ok('scene_query.get', { document: MENU, node: 'Canvas' });
    await game.ok('scene_edit.apply', {
      document: MENU,
      parent: 'Canvas',
      spec: { name, components: { [name]: { [field]: 7, enabled: false } } },
      expectedRevisions: { [MENU]: revision },
    });
  }
  const uses = CLASSES.map(([, field]) => `a.${field}多 = a.多${field};\nb.${field} = 2;\n`);
  writeFileSync(join(game.root, 'assets/old.js'), uses.join(''));
}, 120_000);
afterAll(() => game.close());

describe.each(CLASSES.map((names, index) => [...names, index] as const))(
  'the class %s with the field %s',
  { timeout: 120_000 },
  (name, field, index) => {
    it('is read by select', async () => {
      const select = [field, `${name}.${field}`, 'enabled'];
      const { matches } = await game.ok('scene_query.find', { document: MENU, component: name, select });
      expect(matches.map(({ values }) => values)).toEqual([
        { [field]: 7, [`${name}.${field}`]: 7, enabled: false },
      ]);
    });

    it('has its use in JavaScript named by a rename', async () => {
      const rename = { class: name, member: field, to: 'other', dryRun: true };
      expect((await game.ok('project_edit.rename', rename)).warnings).toEqual([
        expect.stringContaining(`: db://assets/old.js:${index * 2 + 2}.`),
      ]);
    });
  },
);
