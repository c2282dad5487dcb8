import assert from 'node:assert/strict';
import type { FixtureAgent } from '../fixture/fixture-agent';
import { COIN, LEVEL, type LiveCase } from './case';
import { nodeOf, openNewScene, pathsOf } from './scenes';

interface Badge {
  document: string;
  prefab: string;
}

const BADGE = 'Canvas/Badge';
const TEXT = `${BADGE}/Text`;

/** An open scene in which a node with a Label has become an instance of a new prefab. */
async function makeBadge(agent: FixtureAgent, scratch: string): Promise<Badge> {
  const document = await openNewScene(agent, scratch);
  const prefab = `${scratch}/Badge.prefab`;
  const spec = { name: 'Badge', children: [{ name: 'Text', components: { Label: { string: 'first' } } }] };
  await agent.write('scene_edit.apply', { document, parent: 'Canvas', spec });
  await agent.write('prefab_edit.create', { document, node: BADGE, prefab });
  return { document, prefab };
}

async function setText(agent: FixtureAgent, document: string, node: string, string: string): Promise<void> {
  await agent.write('scene_edit.batch', {
    document,
    ops: [{ op: 'set', node, components: { Label: { string } } }],
  });
}

async function textIn(agent: FixtureAgent, document: string): Promise<unknown> {
  return (await nodeOf(agent, document, TEXT)).components.Label?.string;
}

export const prefabCases: LiveCase[] = [
  {
    id: 'LIVE-PREFAB-001',
    title: "lists an instance's overrides and a prefab's instances",
    kind: 'read',
    actions: ['scene_query.overrides', 'asset_query.impact'],
    async run({ agent }) {
      const input = { document: LEVEL, node: 'Canvas/World/EastIsland' };
      const { overrides } = await agent.json('scene_query.overrides', input);
      const kinds = [...new Set(overrides.map(({ kind }) => kind))].sort();
      assert.deepEqual(kinds, ['added_component', 'added_node', 'property', 'removed_component']);
      const { documents } = await agent.json('asset_query.impact', { asset: COIN });
      assert.ok(documents.some(({ asset }) => asset === LEVEL));
    },
  },
  {
    id: 'LIVE-PREFAB-002',
    title: 'makes a prefab of a node, applies one override and reverts another',
    kind: 'write',
    actions: ['prefab_edit.create', 'prefab_edit.apply', 'prefab_edit.revert'],
    async run({ agent, scratch }) {
      const { document, prefab } = await makeBadge(agent, scratch);
      await setText(agent, document, TEXT, 'second');
      assert.match(agent.read(prefab), /"_string": "first"/);
      await agent.write('prefab_edit.apply', { document, node: BADGE });
      assert.match(agent.read(prefab), /"_string": "second"/);
      await setText(agent, document, TEXT, 'third');
      await agent.write('prefab_edit.revert', { document, node: TEXT, overrides: ['Label.string'] });
      assert.equal(await textIn(agent, document), 'second');
    },
  },
  {
    id: 'LIVE-PREFAB-003',
    title: 'unlinks an instance, which keeps its content',
    kind: 'write',
    actions: ['prefab_edit.unlink'],
    async run({ agent, scratch }) {
      const { document } = await makeBadge(agent, scratch);
      const paths = await pathsOf(agent, document);
      await agent.write('prefab_edit.unlink', { document, node: BADGE });
      assert.deepEqual(await pathsOf(agent, document), paths);
      assert.doesNotMatch(agent.read(document), /cc\.PrefabInstance/);
    },
  },
  {
    id: 'LIVE-PREFAB-004',
    title: 'edits a prefab in prefab mode, and its instance follows',
    kind: 'write',
    actions: ['scene_control.open', 'scene_control.close'],
    async run({ agent, scratch }) {
      const { document, prefab } = await makeBadge(agent, scratch);
      assert.equal((await agent.json('scene_control.open', { document: prefab })).mode, 'prefab');
      await setText(agent, prefab, 'Badge/Text', 'in prefab mode');
      assert.equal((await agent.json('scene_control.close')).active, document);
      assert.equal(await textIn(agent, document), 'in prefab mode');
      // Creator may have marked the scene dirty, which would hold up the next case.
      await agent.json('scene_control.save', { document });
    },
  },
];
