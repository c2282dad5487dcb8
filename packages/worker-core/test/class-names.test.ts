import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { batch, nodeOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';

/** The sample game with a component for each entry, as its class and the code from its base class on. */
async function withScripts(scripts: Record<string, string>) {
  const root = copyFixture();
  for (const [name, code] of Object.entries(scripts)) {
    const head =
      "import { _decorator, Component, Vec2 } from 'cc';\nconst { ccclass, property } = _decorator;";
    const content = `${head}\n${code.replace('CLASS', `@ccclass('${name}') export class ${name}`)}`;
    writeFileSync(join(root, 'assets', `${name}.ts`), content);
  }
  const agent = inProcess(root);
  await agent.ok('asset_edit.refresh');
  return agent;
}

it.each(['角色', 'unit', '$Unit'])('takes the class %s as a key, and in select', async (name) => {
  const agent = await withScripts({
    [name]: 'CLASS extends Component { @property hp = 1; }',
    Boss: `import { ${name} } from './${name}';\nCLASS extends ${name} {}`,
  });
  const { body } = await batch(
    agent,
    MENU,
    { op: 'create', spec: { name: 'A', [name]: { hp: 2 } } },
    { op: 'create', spec: { name: 'B', Boss: {} } },
    { op: 'set', node: 'B', props: { [`${name}.hp`]: 3 } },
  );
  expect(body.error).toBeUndefined();
  expect((await nodeOf(agent, MENU, 'A')).components[name]).toEqual({ hp: 2 });
  expect((await nodeOf(agent, MENU, 'B')).components.Boss).toEqual({ hp: 3 });
  const misspelt = await agent.call('scene_query.find', { select: [`${name}.hq`] });
  expect(misspelt.body.error.message).toContain(`${name} has no property "hq"`);
});

it('still takes a key for a property when a class in lower case has its name', async () => {
  const agent = await withScripts({ color: 'CLASS extends Component {}' });
  await batch(agent, MENU, { op: 'create', spec: { name: 'A', Label: {}, color: '#ff0000' } });
  expect((await nodeOf(agent, MENU, 'A')).components.Label.color).toBe('#ff0000');
});

it('selects a part of a property that starts with a capital', async () => {
  const agent = await withScripts({ Unit: 'CLASS extends Component { @property Range = new Vec2(4, 5); }' });
  await batch(agent, MENU, { op: 'create', spec: { name: 'A', Unit: {} } });
  const { matches } = await agent.ok('scene_query.find', { component: 'Unit', select: ['Range.y'] });
  expect(matches[0].values).toEqual({ 'Range.y': 5 });
});
