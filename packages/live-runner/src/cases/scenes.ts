import assert from 'node:assert/strict';
import type { ActionOutput } from '@cocos-mcp/contract';
import type { FixtureAgent } from '../fixture/fixture-agent';
import { COIN, LEVEL, type LiveCase, MENU } from './case';

interface NodeView {
  position?: number[];
  components: Record<string, Record<string, unknown> | undefined>;
}

export async function pathsOf(agent: FixtureAgent, document: string): Promise<string[]> {
  const paths: string[] = [];
  let cursor: string | undefined;
  do {
    const page: ActionOutput<'scene_query.tree'> = await agent.json('scene_query.tree', {
      document,
      format: 'json',
      cursor,
    });
    paths.push(...page.nodes.map(({ path }) => path));
    cursor = page.cursor;
  } while (cursor);
  return paths;
}

export async function nodeOf(agent: FixtureAgent, document: string, node: string): Promise<NodeView> {
  return (await agent.json('scene_query.get', { document, node })).node as Record<string, unknown> & NodeView;
}

/** A new 2D scene that the editor has open, so that writes to it go through editor messages. */
export async function openNewScene(agent: FixtureAgent, scratch: string): Promise<string> {
  const document = `${scratch}/Work.scene`;
  await agent.write('scene_control.create', { document, template: '2d' });
  await agent.answer('scene_control.open', { document });
  return document;
}

const PANEL = {
  name: 'Panel',
  components: { Layout: { type: 'VERTICAL', spacingY: 16 } },
  children: [
    { name: 'Title', components: { Label: { string: '你好, live', fontSize: 36, color: '#ff8800' } } },
    { name: 'Icon', components: { Sprite: { spriteFrame: 'db://assets/textures/coin.png' }, Spin: {} } },
    { name: 'Go', template: 'Button', components: { Button: { target: 'Canvas/Panel/Icon' } } },
  ],
};

export const sceneQueryCases: LiveCase[] = [
  {
    id: 'LIVE-SCENE-001',
    title: 'reads a tree with its instances expanded',
    kind: 'read',
    actions: ['scene_query.tree'],
    async run({ agent }) {
      assert.ok((await pathsOf(agent, LEVEL)).includes('Canvas/World/EastIsland/Row/Left/Icon'));
      assert.match((await agent.answer('scene_query.tree', { document: MENU })).text, /Title.*Label/);
    },
  },
  {
    id: 'LIVE-SCENE-002',
    title: 'reads one node',
    kind: 'read',
    actions: ['scene_query.get'],
    async run({ agent }) {
      assert.equal((await nodeOf(agent, MENU, 'Canvas/Title')).components.Label?.string, 'Coin Meadow');
      assert.equal(
        await agent.refusal('scene_query.get', { document: MENU, node: 'Canvas/Titel' }),
        'NODE_NOT_FOUND',
      );
    },
  },
  {
    id: 'LIVE-SCENE-003',
    title: 'finds nodes across documents',
    kind: 'read',
    actions: ['scene_query.find'],
    async run({ agent }) {
      const filter = { component: 'Label', where: { string: 'Coin Meadow' } };
      const { matches = [] } = await agent.json('scene_query.find', filter);
      assert.ok(matches.some(({ document, path }) => document === MENU && path === 'Canvas/Title'));
    },
  },
  {
    id: 'LIVE-SCENE-004',
    title: "describes an engine class and one of the project's",
    kind: 'read',
    actions: ['scene_query.describe_class'],
    async run({ agent }) {
      assert.match((await agent.answer('scene_query.describe_class', { class: 'Label' })).text, /fontSize/);
      assert.match((await agent.answer('scene_query.describe_class', { class: 'Level' })).text, /luckyCoins/);
    },
  },
];

export const sceneEditCases: LiveCase[] = [
  {
    id: 'LIVE-EDIT-001',
    title: 'builds UI in the open scene, and a second run changes nothing',
    kind: 'write',
    actions: ['scene_control.create', 'scene_control.open', 'scene_edit.apply'],
    async run({ agent, scratch }) {
      const document = await openNewScene(agent, scratch);
      const input = { document, parent: 'Canvas', spec: PANEL };
      const { revisions } = await agent.write('scene_edit.apply', input);
      assert.match(agent.read(document), /"_string": "你好, live"/);
      assert.equal((await nodeOf(agent, document, 'Canvas/Panel/Title')).components.Label?.fontSize, 36);
      const again = await agent.json('scene_edit.apply', { ...input, expectedRevisions: revisions });
      assert.equal(again.status, 'unchanged');
    },
  },
  {
    id: 'LIVE-EDIT-002',
    title: 'runs each kind of batch op in the open scene',
    kind: 'write',
    actions: ['scene_edit.batch'],
    async run({ agent, scratch }) {
      const document = await openNewScene(agent, scratch);
      const ops = [
        {
          op: 'create',
          parent: 'Canvas',
          spec: { name: 'A', components: { Label: { string: 'a' }, UIOpacity: {} } },
        },
        { op: 'create', parent: 'Canvas', spec: { name: 'B' } },
        { op: 'create', parent: 'Canvas', spec: { name: 'Gone' } },
      ];
      await agent.write('scene_edit.batch', { document, ops });
      await agent.write('scene_edit.batch', {
        document,
        ops: [
          { op: 'duplicate', node: 'Canvas/A', name: 'Copy' },
          { op: 'set', node: 'Canvas/B', props: { position: [10, 20, 0] } },
          { op: 'add_component', node: 'Canvas/B', component: 'UIOpacity', props: { opacity: 128 } },
          { op: 'remove_component', node: 'Canvas/A', component: 'UIOpacity' },
          { op: 'move', node: 'Canvas/A', parent: 'Canvas/B' },
          { op: 'delete', node: 'Canvas/Gone' },
        ],
      });
      assert.deepEqual((await pathsOf(agent, document)).sort(), [
        'Canvas',
        'Canvas/B',
        'Canvas/B/A',
        'Canvas/Camera',
        'Canvas/Copy',
      ]);
      assert.deepEqual(
        Object.keys((await nodeOf(agent, document, 'Canvas/B/A')).components).includes('UIOpacity'),
        false,
      );
      assert.match(agent.read(document), /"_opacity": 128/);
    },
  },
  {
    id: 'LIVE-EDIT-003',
    title: 'refuses a typo and a stale revision, and changes nothing',
    kind: 'write',
    actions: ['scene_edit.apply'],
    async run({ agent, scratch }) {
      const document = await openNewScene(agent, scratch);
      const { revision: stale } = await agent.json('scene_query.get', { document, node: 'Canvas' });
      const { revisions } = await agent.write('scene_edit.apply', {
        document,
        parent: 'Canvas',
        spec: { name: 'A' },
      });
      // Creator fills in the asset's name a moment after a save.
      const content = (): unknown => JSON.parse(agent.read(document)).slice(1);
      const before = content();
      const typo = { name: 'A', components: { Label: { fontSzie: 9 } } };
      const refusals = [
        await agent.refusal('scene_edit.apply', {
          document,
          parent: 'Canvas',
          spec: typo,
          expectedRevisions: revisions,
        }),
        await agent.refusal('scene_edit.apply', {
          document,
          parent: 'Canvas',
          spec: { name: 'B' },
          expectedRevisions: { [document]: stale },
        }),
      ];
      assert.deepEqual(refusals, ['UNKNOWN_PROPERTY', 'REVISION_CONFLICT']);
      assert.deepEqual(content(), before);
    },
  },
  {
    id: 'LIVE-EDIT-004',
    title: 'edits a scene that the editor has not loaded, which then opens with the edit',
    kind: 'write',
    actions: ['scene_edit.apply', 'scene_control.open'],
    async run({ agent, scratch }) {
      const document = `${scratch}/Closed.scene`;
      await agent.write('scene_control.create', { document });
      await agent.write('scene_edit.apply', { document, parent: 'Canvas', spec: PANEL });
      const onDisk = await pathsOf(agent, document);
      await agent.answer('scene_control.open', { document });
      assert.deepEqual(await pathsOf(agent, document), onDisk);
    },
  },
  {
    id: 'LIVE-EDIT-005',
    title: 'keeps an override in an instance across save, close and reopen',
    kind: 'write',
    actions: ['scene_control.save', 'scene_control.close', 'scene_control.open'],
    async run({ agent, scratch }) {
      const document = await openNewScene(agent, scratch);
      const spec = { name: 'Coin', prefab: COIN, children: [{ name: 'Icon', position: [7, 8, 0] }] };
      await agent.write('scene_edit.apply', { document, parent: 'Canvas', spec });
      for (const action of ['save', 'close', 'open'] as const)
        await agent.answer(`scene_control.${action}`, { document });
      assert.deepEqual((await nodeOf(agent, document, 'Canvas/Coin/Icon')).position, [7, 8, 0]);
      assert.match(agent.read(document), /cc\.PrefabInstance/);
    },
  },
  {
    id: 'LIVE-EDIT-006',
    title: 'selects nodes, one inside an instance too, and keeps them selected through a write',
    kind: 'write',
    actions: ['scene_control.select'],
    async run({ agent, scratch }) {
      const document = await openNewScene(agent, scratch);
      await agent.write('scene_edit.apply', { document, parent: 'Canvas', spec: { prefab: COIN } });
      const nodes = ['Canvas', 'Canvas/Coin/Icon'];
      await agent.answer('scene_control.select', { nodes });
      await agent.write('scene_edit.apply', { document, parent: 'Canvas', spec: PANEL });
      const editor = (await agent.json('project_query.info')).editor as {
        selection?: { nodes?: { path: string }[] };
      };
      assert.deepEqual(
        editor.selection?.nodes?.map(({ path }) => path),
        nodes,
      );
    },
  },
  {
    id: 'LIVE-EDIT-007',
    title: 'keeps a perspective camera and fits a collider, whatever Creator does as it adds them',
    kind: 'write',
    actions: ['scene_edit.apply'],
    async run({ agent, scratch }) {
      const document = await openNewScene(agent, scratch);
      const children = [
        { name: 'Eye', components: { Camera: { projection: 'PERSPECTIVE' } } },
        { name: 'Floor', size: [800, 40], components: { BoxCollider2D: {} } },
      ];
      await agent.write('scene_edit.apply', { document, node: 'Canvas', spec: { children } });
      assert.deepEqual((await nodeOf(agent, document, 'Canvas/Eye')).components.Camera, {});
      assert.deepEqual(
        (await nodeOf(agent, document, 'Canvas/Floor')).components.BoxCollider2D?.size,
        [800, 40],
      );
    },
  },
];
