import assert from 'node:assert/strict';
import type { Problem } from '@cocos-mcp/contract';
import { GEM, type LiveCase, MENU } from './case';
import { openNewScene } from './scenes';

export const projectWorkCases: LiveCase[] = [
  {
    id: 'LIVE-WORK-001',
    title: "finds no problem in the fixture's scenes",
    kind: 'read',
    actions: ['project_query.check'],
    async run({ agent }) {
      const { files, problems } = await agent.json('project_query.check', { under: 'db://assets/scenes' });
      assert.deepEqual({ files, problems }, { files: 2, problems: [] });
    },
  },
  {
    id: 'LIVE-WORK-002',
    title: 'sees no edit in a scene that the editor has only opened',
    kind: 'write',
    actions: ['scene_query.diff'],
    async run({ agent }) {
      await agent.answer('scene_control.open', { document: MENU });
      assert.deepEqual((await agent.json('scene_query.diff', { document: MENU })).changes, []);
    },
  },
  {
    id: 'LIVE-WORK-003',
    title: 'changes an open scene and a closed one in one call',
    kind: 'write',
    actions: ['scene_edit.bulk'],
    async run({ agent, scratch }) {
      const closed = `${scratch}/Closed.scene`;
      await agent.write('scene_control.create', { document: closed });
      const documents = [closed, await openNewScene(agent, scratch)];
      const spec = { name: 'Note', components: { Label: { fontSize: 21 } } };
      for (const document of documents)
        await agent.write('scene_edit.apply', { document, parent: 'Canvas', spec });
      await agent.write('scene_edit.bulk', {
        under: scratch,
        find: { component: 'Label', where: { fontSize: 21 } },
        ops: [{ op: 'set', components: { Label: { fontSize: 27 } } }],
      });
      for (const document of documents) assert.match(agent.read(document), /"_fontSize": 27/);
    },
  },
  {
    id: 'LIVE-WORK-004',
    title: 'finds a missing image and repairs its users',
    kind: 'write',
    actions: ['project_query.check', 'project_edit.repair'],
    async run({ agent, scratch }) {
      const [document, lost, found] = [
        `${scratch}/Broken.scene`,
        `${scratch}/lost.png`,
        `${scratch}/found.png`,
      ];
      for (const to of [lost, found]) await agent.write('asset_edit.copy', { asset: GEM, to });
      await agent.write('scene_control.create', { document });
      const spec = { name: 'Gem', components: { Sprite: { spriteFrame: lost } } };
      await agent.write('scene_edit.apply', { document, parent: 'Canvas', spec });
      await agent.write('asset_edit.delete', { asset: lost, force: true });
      const check = async (): Promise<Problem[]> =>
        (await agent.json('project_query.check', { under: scratch })).problems;
      const [problem] = await check();
      assert.equal(problem?.kind, 'missing_asset');
      await agent.write('project_edit.repair', {
        fix: 'asset',
        from: problem.uuid,
        to: found,
        under: scratch,
      });
      assert.deepEqual(await check(), []);
    },
  },
];
