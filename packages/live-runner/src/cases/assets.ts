import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { FixtureAgent } from '../fixture/fixture-agent';
import { COIN, GEM, LEVEL, type LiveCase } from './case';
import { nodeOf, openNewScene } from './scenes';

const COIN_IMAGE = 'db://assets/textures/coin.png';

function uuidOnDisk(agent: FixtureAgent, asset: string): string {
  return JSON.parse(agent.read(`${asset}.meta`)).uuid;
}

export function script(name: string, body: string): string {
  return `import { _decorator, Component } from 'cc';
const { ccclass, property } = _decorator;

@ccclass('${name}')
export class ${name} extends Component {
  ${body}
}
`;
}

export const assetQueryCases: LiveCase[] = [
  {
    id: 'LIVE-ASSET-001',
    title: 'finds, describes and reads assets',
    kind: 'read',
    actions: ['asset_query.find', 'asset_query.info', 'asset_query.read'],
    async run({ agent }) {
      const { assets } = await agent.json('asset_query.find', { type: 'Prefab', name: 'coin' });
      assert.ok(assets.includes(COIN));
      assert.equal((await agent.json('asset_query.info', { asset: COIN })).uuid, uuidOnDisk(agent, COIN));
      assert.match(
        (await agent.answer('asset_query.read', { asset: 'db://assets/scripts/Spin.ts' })).text,
        /class Spin/,
      );
    },
  },
  {
    id: 'LIVE-ASSET-002',
    title: 'follows references both ways, and finds the unused image',
    kind: 'read',
    actions: ['asset_query.dependencies', 'asset_query.users', 'asset_query.unused'],
    async run({ agent }) {
      const { dependencies } = await agent.json('asset_query.dependencies', { asset: COIN });
      assert.ok(dependencies.some((url) => url.startsWith(COIN_IMAGE)));
      const { users } = await agent.json('asset_query.users', { asset: COIN });
      assert.ok(users.some(({ asset }) => asset === LEVEL));
      const unused = await agent.json('asset_query.unused', { folder: 'db://assets/textures' });
      assert.deepEqual(unused.assets, [GEM]);
    },
  },
];

export const assetEditCases: LiveCase[] = [
  {
    id: 'LIVE-ASSET-003',
    title: 'creates and rewrites a script, whose class can then go on a node',
    kind: 'write',
    actions: ['asset_edit.create', 'asset_edit.write', 'project_edit.rename'],
    async run({ agent, scratch }) {
      const document = await openNewScene(agent, scratch);
      const asset = `${scratch}/LiveMover.ts`;
      await agent.write('asset_edit.create', { asset, content: script('LiveMover', '@property speed = 1;') });
      await agent.write('asset_edit.write', { asset, content: script('LiveMover', '@property reach = 1;') });
      const spec = { name: 'Mover', components: { LiveMover: { reach: 5 } } };
      await agent.write('scene_edit.apply', { document, parent: 'Canvas', spec });
      assert.match(agent.read(document), /"reach": 5/);
      await agent.write('project_edit.rename', { class: 'LiveMover', member: 'reach', to: 'range' });
      await agent.write('project_edit.rename', { class: 'LiveMover', to: 'LiveWalker' });
      assert.equal((await nodeOf(agent, document, 'Canvas/Mover')).components.LiveWalker?.range, 5);
    },
  },
  {
    id: 'LIVE-ASSET-004',
    title: 'imports an image as a sprite frame, slices it and shows it',
    kind: 'write',
    actions: ['asset_edit.import', 'asset_edit.configure'],
    async run({ agent, scratch }) {
      const asset = `${scratch}/宝石 1.png`;
      await agent.write('asset_edit.import', { asset, source: GEM.replace('db://', '') });
      await agent.write('asset_edit.configure', { asset, values: { borderLeft: 4 } });
      assert.equal(JSON.parse(agent.read(`${asset}.meta`)).subMetas.f9941.userData.borderLeft, 4);
      const document = await openNewScene(agent, scratch);
      const spec = { name: 'Gem', components: { Sprite: { spriteFrame: asset } } };
      await agent.write('scene_edit.apply', { document, parent: 'Canvas', spec });
      assert.ok(agent.read(document).includes(`${uuidOnDisk(agent, asset)}@f9941`));
      assert.ok(
        String((await nodeOf(agent, document, 'Canvas/Gem')).components.Sprite?.spriteFrame).startsWith(
          asset,
        ),
      );
    },
  },
  {
    id: 'LIVE-ASSET-005',
    title: 'copies, moves and deletes a prefab, and refuses an existing target',
    kind: 'write',
    actions: ['asset_edit.copy', 'asset_edit.move', 'asset_edit.delete'],
    async run({ agent, scratch }) {
      const [copy, moved] = [`${scratch}/Copy.prefab`, `${scratch}/deeper/Moved.prefab`];
      await agent.write('asset_edit.copy', { asset: COIN, to: copy });
      const uuid = uuidOnDisk(agent, copy);
      assert.notEqual(uuid, uuidOnDisk(agent, COIN));
      assert.equal(await agent.refusal('asset_edit.copy', { asset: COIN, to: copy }), 'ALREADY_EXISTS');
      await agent.write('asset_edit.move', { asset: copy, to: moved });
      assert.deepEqual([agent.exists(copy), uuidOnDisk(agent, moved)], [false, uuid]);
      await agent.write('asset_edit.delete', { asset: moved });
      assert.deepEqual([agent.exists(moved), agent.exists(`${moved}.meta`)], [false, false]);
    },
  },
  {
    id: 'LIVE-ASSET-006',
    title: 'imports a file that another program wrote',
    kind: 'write',
    actions: ['asset_edit.refresh'],
    async run({ agent, scratch }) {
      const asset = `${scratch}/notes.txt`;
      mkdirSync(agent.pathOf(scratch), { recursive: true });
      writeFileSync(agent.pathOf(asset), 'notes');
      // Creator may have noticed it by itself, and then the refresh has nothing to change.
      await agent.json('asset_edit.refresh', { asset: scratch });
      assert.equal((await agent.json('asset_query.info', { asset })).uuid, uuidOnDisk(agent, asset));
    },
  },
];
