import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { script } from './assets';
import { assertPicture, type LiveCase, MENU, NotRun } from './case';

export const projectCases: LiveCase[] = [
  {
    id: 'LIVE-PROJECT-001',
    title: 'describes the project and its settings',
    kind: 'read',
    actions: ['project_query.info', 'project_query.settings'],
    async run({ agent }) {
      const { mode, name } = await agent.json('project_query.info');
      assert.deepEqual([mode, name], ['creator', agent.fixture.name]);
      assert.match((await agent.answer('project_query.settings')).text, /1280\D+720/);
    },
  },
  {
    id: 'LIVE-PROJECT-020',
    title: 'gives an overview of the game, and its size',
    kind: 'read',
    actions: ['project_query.overview', 'project_query.size'],
    async run({ agent }) {
      assert.match((await agent.answer('project_query.size', { bundle: 'resources' })).text, /Toast\.prefab/);
      assert.match((await agent.answer('project_query.overview')).text, /Level\.coinPrefab: Coin\.prefab/);
    },
  },
  {
    id: 'LIVE-PROJECT-021',
    title: 'lists each change of a wide write',
    kind: 'write',
    actions: ['project_query.manifest'],
    async run({ agent }) {
      const ops = Array.from({ length: 80 }, () => ({
        op: 'create',
        parent: 'Canvas',
        spec: { name: 'Wide' },
      }));
      const { text } = await agent.answer('scene_edit.batch', { document: MENU, ops, dryRun: true });
      const { cursor } = JSON.parse(text).manifest;
      assert.match((await agent.answer('project_query.manifest', { cursor })).text, /"id":"n\d+"/);
    },
  },
  {
    id: 'LIVE-PROJECT-002',
    title: 'adds a layer to the settings',
    kind: 'write',
    actions: ['project_edit.set_settings'],
    async run({ agent }) {
      await agent.write('project_edit.set_settings', { settings: { layers: { LIVE_LAYER: true } } });
      assert.match(agent.read('settings/v2/packages/project.json'), /LIVE_LAYER/);
    },
  },
  {
    id: 'LIVE-PROJECT-003',
    title: 'reports a type error in a script',
    kind: 'write',
    actions: ['project_query.diagnostics'],
    async run({ agent, scratch }) {
      const asset = `${scratch}/LiveTypo.ts`;
      await agent.write('asset_edit.create', {
        asset,
        content: script('LiveTypo', 'start() { this.node.setPositon(0, 0); }'),
      });
      assert.match((await agent.answer('project_query.diagnostics', { asset })).text, /setPositon/);
      await agent.write('asset_edit.delete', { asset });
    },
  },
  {
    id: 'LIVE-PROJECT-004',
    title: "shows a script's syntax error in the editor's log",
    kind: 'write',
    actions: ['project_query.logs'],
    async run({ agent, scratch }) {
      const asset = `${scratch}/LiveBroken.ts`;
      const { cursor } = await agent.json('project_query.logs');
      await agent.send('asset_edit.create', { asset, content: 'export class {' });
      try {
        await agent.until('the error to be logged', async () => {
          const { logs } = await agent.json('project_query.logs', { cursor, level: 'error' });
          return logs.some(({ text }) => text.includes('LiveBroken'));
        });
      } finally {
        await agent.write('asset_edit.delete', { asset });
      }
    },
  },
  {
    id: 'LIVE-PROJECT-005',
    title: 'refuses a job that it does not know',
    kind: 'read',
    actions: ['project_query.job'],
    async run({ agent }) {
      assert.equal(await agent.refusal('project_query.job', { job: 'no-such-job' }), 'INVALID_ARGUMENT');
    },
  },
];

export const pictureCases: LiveCase[] = [
  {
    id: 'LIVE-SEE-001',
    title: 'lays out and draws the menu',
    kind: 'read',
    actions: ['scene_query.layout', 'scene_query.picture'],
    async run({ agent }) {
      const { nodes } = await agent.json('scene_query.layout', { document: MENU });
      assert.deepEqual(nodes.find(({ path }) => path === 'Canvas/Background')?.rect, [0, 0, 1280, 720]);
      assertPicture(await agent.answer('scene_query.picture', { document: MENU }));
    },
  },
  {
    id: 'LIVE-SEE-010',
    title: 'finds no 3D content in the menu',
    kind: 'read',
    actions: ['scene_query.space'],
    async run({ agent }) {
      const { nodes, problems } = await agent.json('scene_query.space', { document: MENU });
      assert.deepEqual([problems, nodes.filter(({ bounds }) => bounds)], [[], []]);
    },
  },
  {
    id: 'LIVE-SEE-011',
    title: 'counts the draw calls of the menu',
    kind: 'read',
    actions: ['scene_query.stats'],
    async run({ agent }) {
      const { drawCalls, heaviest } = await agent.json('scene_query.stats', { document: MENU });
      assert.deepEqual([Number(drawCalls) > 1, heaviest], [true, []]);
    },
  },
  {
    id: 'LIVE-SEE-002',
    title: "captures the editor's scene view",
    kind: 'read',
    actions: ['project_query.screenshot'],
    async run({ agent }) {
      assertPicture(await agent.answer('project_query.screenshot'));
    },
  },
];

export const buildCases: LiveCase[] = [
  {
    id: 'LIVE-BUILD-001',
    title: 'gives a loopback preview url that serves a page',
    kind: 'write',
    actions: ['build_control.preview'],
    async run({ agent }) {
      const { url } = await agent.json('build_control.preview', { scene: MENU });
      assert.equal(new URL(url).hostname, '127.0.0.1');
      assert.match(await (await fetch(url, { signal: AbortSignal.timeout(60_000) })).text(), /GameCanvas/);
    },
  },
  {
    id: 'LIVE-BUILD-002',
    title: 'builds for the web',
    kind: 'write',
    actions: ['build_control.build'],
    async run({ agent }) {
      const result = await agent.json('build_control.build', {
        platform: 'web-mobile',
        debug: true,
        scene: MENU,
      });
      assert.equal(result.status, 'succeeded');
      assert.ok(existsSync(join(result.output ?? '', 'index.html')), 'The output has no index.html.');
    },
  },
  {
    id: 'LIVE-BUILD-003',
    title: 'cancels a running build',
    kind: 'write',
    actions: ['build_control.cancel'],
    async run({ agent }) {
      const build = agent.send('build_control.build', { platform: 'web-desktop', scene: MENU });
      const ended = build.then(() => true).catch(() => true);
      let cancelled = false;
      while (!cancelled && !(await Promise.race([ended, sleep(20, false)]))) {
        ({ cancelled } = await agent.json('build_control.cancel'));
      }
      const { text } = await build;
      if (!cancelled && text.includes('"succeeded"'))
        throw new NotRun('The build ended before it could be cancelled.');
      assert.match(text, /"status":"cancelled"/);
    },
  },
];
