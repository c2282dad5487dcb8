import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { FileHost } from '@cocos-mcp/worker-core';
import { startCreator } from '@test/creator';
import { batch, fileOf, nodeOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { serve } from '@test/serve';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { change } from './assets/hosts';
import { meaningOf } from './meaning';

const LEVEL = 'db://assets/scenes/Level.scene';
const MENU = 'db://assets/scenes/Menu.scene';
const COIN = 'db://assets/prefabs/Coin.prefab';
const EAST = 'Canvas/World/EastIsland';
const LEVELS = Array.from(
  { length: 30 },
  (_, index) => `db://assets/levels/L${String(index + 1).padStart(2, '0')}.scene`,
);
const script = (name) => `db://assets/scripts/${name}.ts`;

function renewUuid(root, url) {
  const meta = JSON.parse(textOf(root, `${url}.meta`));
  writeFileSync(fileOf(root, `${url}.meta`), JSON.stringify({ ...meta, uuid: randomUUID() }, null, 2));
  return meta.uuid;
}

function withThirtyLevels() {
  const root = copyFixture();
  mkdirSync(dirname(fileOf(root, LEVELS[0])));
  cpSync(fileOf(root, 'db://assets/scenes.meta'), fileOf(root, 'db://assets/levels.meta'));
  renewUuid(root, 'db://assets/levels');
  for (const url of LEVELS) {
    for (const end of ['', '.meta']) cpSync(fileOf(root, LEVEL + end), fileOf(root, url + end));
    renewUuid(root, url);
  }
  return root;
}

const HOSTS = [
  ['headless', (root) => serve(root)],
  ['Creator', (root, scene = LEVEL) => startCreator({ root, scene })],
];
const withoutLinks = (root, url) => meaningOf(root, url).map(({ prefab, ...node }) => node);

describe.each(HOSTS)('%s', (_, start) => {
  it('changes a prefab that 30 scenes use', async () => {
    const s = await start(withThirtyLevels());
    try {
      const { total, revisions } = await s.ok('asset_query.impact', { asset: COIN, node: 'Icon' });
      expect(total).toMatchObject({ documents: 33, instances: 31 * 7 + 6 });
      const result = await s.ok('scene_edit.batch', {
        document: COIN,
        expectedRevisions: revisions,
        ops: [
          { op: 'delete', node: 'Icon' },
          {
            op: 'create',
            spec: { name: 'Gem', components: { Sprite: { spriteFrame: 'db://assets/textures/gem.png' } } },
          },
        ],
      });
      expect(result).toMatchObject({ status: 'applied', verification: { status: 'verified' } });
      const orphans = [];
      for (let { cursor } = result.manifest; cursor; ) {
        const page = await s.ok('project_query.manifest', { cursor });
        orphans.push(...page.changes.filter(({ kind }) => kind === 'orphaned'));
        cursor = page.cursor;
      }
      expect(orphans).toHaveLength(total.overrides + total.references);
      expect(orphans.map(({ asset }) => asset)).toEqual(expect.arrayContaining(LEVELS));
      expect((await s.ok('scene_query.find', { name: 'Gem' })).total).toBe(total.instances + 1);

      expect((await change(s, 'project_edit.repair', { fix: 'stale_overrides' })).status).toBe('applied');
      expect(await s.ok('project_query.check')).toMatchObject({ errors: 0, warnings: 0 });
      if (s.sim) expect(await s.sim.dialogs()).toEqual([]);
    } finally {
      await s.close();
    }
  });

  it('finds out why a script is missing, and rebinds it with its values', async () => {
    const root = copyFixture();
    const values = (await nodeOf(inProcess(root), MENU, 'Canvas')).components.Menu;
    const from = renewUuid(root, script('Menu'));
    const s = await start(root, MENU);
    try {
      expect((await s.ok('project_query.check')).problems).toMatchObject([
        { kind: 'missing_script', asset: MENU, node: 'Canvas', uuid: from },
      ]);
      const { missing, revisions } = await s.ok('project_edit.repair', { fix: 'script' });
      const to = missing[0].candidates[0].class;
      const result = await s.ok('project_edit.repair', {
        fix: 'script',
        from,
        to,
        expectedRevisions: revisions,
      });
      expect(result).toMatchObject({ status: 'applied', verification: { status: 'verified' } });
      expect((await nodeOf(s, MENU, 'Canvas')).components.Menu).toEqual(values);
      expect((await s.ok('project_query.check')).problems).toEqual([]);
    } finally {
      await s.close();
    }
  });

  describe('on the open scene', () => {
    let s: Awaited<ReturnType<typeof startCreator>>;
    beforeAll(async () => {
      s = await start(copyFixture());
    });
    afterAll(() => s.close());

    it('creates, applies and unlinks with no change to what the scene shows', async () => {
      const before = withoutLinks(s.root, LEVEL);
      for (const [action, args] of [
        ['create', { node: 'Canvas/HUD', prefab: 'db://assets/ui/Hud.prefab' }],
        ['unlink', { node: 'Canvas/World/WestIsland', recursive: true }],
        ['apply', { node: EAST }],
        ['unlink', { document: 'db://assets/prefabs/Island.prefab', node: 'Row' }],
      ]) {
        expect((await change(s, `prefab_edit.${action}`, { document: LEVEL, ...args })).status).toBe(
          'applied',
        );
        expect(withoutLinks(s.root, LEVEL), action).toEqual(before);
      }
      // The new prefab's button gets its target from the instance.
      expect((await s.ok('project_query.check')).problems).toMatchObject([
        { severity: 'warning', node: 'Hud/MenuButton' },
      ]);
      if (s.sim) expect(await s.sim.dialogs()).toEqual([]);
    });

    it('duplicates inside an instance, and reverts that', async () => {
      const { body } = await batch(s, LEVEL, { op: 'duplicate', node: `${EAST}/Sign` });
      expect(body).toMatchObject({
        status: 'applied',
        manifest: { changes: [{ kind: 'created', node: `${EAST}/Sign-001` }] },
      });
      expect((await s.ok('scene_query.overrides', { document: LEVEL, node: EAST })).overrides).toMatchObject([
        { kind: 'added_node' },
      ]);
      const { manifest } = await change(s, 'prefab_edit.revert', { document: LEVEL, node: EAST });
      expect(manifest.changes).toMatchObject([{ kind: 'deleted', node: `${EAST}/Sign-001` }]);
    });

    it('edits in bulk, through prefabs and scenes', async () => {
      const args = { find: { component: 'Coin' }, ops: [{ op: 'set', components: { Coin: { value: 77 } } }] };
      expect((await change(s, 'scene_edit.bulk', args)).status).toBe('applied');
      expect((await s.ok('scene_edit.bulk', args)).status).toBe('unchanged');
    });

    it('keeps the values of a property that was renamed in its script', async () => {
      const { spawnPoints } = (await nodeOf(s, LEVEL, 'Canvas')).components.Level;
      const content = textOf(s.root, script('Level')).replaceAll('spawnPoints', 'drops');
      await change(s, 'asset_edit.write', { asset: script('Level'), content });
      await change(s, 'project_edit.repair', {
        fix: 'property',
        class: 'Level',
        from: 'spawnPoints',
        to: 'drops',
      });
      expect((await nodeOf(s, LEVEL, 'Canvas')).components.Level.drops).toEqual(spawnPoints);
    });
  });
});

it("shows a person's unsaved edits, and does no prefab work over them", async () => {
  const c = await startCreator({ scene: LEVEL });
  try {
    expect((await c.ok('scene_query.diff', { document: LEVEL })).changes).toEqual([]);
    await c.sim.person.set('Canvas/Player', 'active', false);
    expect((await c.ok('scene_query.diff', { document: LEVEL })).changes).toContainEqual(
      expect.objectContaining({ node: 'Canvas/Player', property: 'active', after: false }),
    );
    const args = { document: LEVEL, node: EAST };
    expect((await c.call('prefab_edit.apply', args)).body.error.code).toBe('DOCUMENT_DIRTY');
    expect((await change(c, 'prefab_edit.apply', { ...args, dirtyPolicy: 'save' })).status).toBe('applied');
    expect((await nodeOf(inProcess(c.root), LEVEL, 'Canvas/Player')).active).toBe(false);
  } finally {
    await c.close();
  }
});

describe('a bulk write that stops at file 15 of 30', () => {
  const args = {
    find: { name: 'Player' },
    under: 'db://assets/levels',
    ops: [{ op: 'set', props: { name: 'Hero' } }],
  };

  async function expectStopped(agent, root) {
    const { revisions } = await agent.ok('scene_edit.bulk', { ...args, dryRun: true });
    const { body, isError } = await agent.call('scene_edit.bulk', { ...args, expectedRevisions: revisions });
    expect([body.status, isError]).toEqual(['partial', true]);
    expect(body.manifest.changes.map(({ asset }) => asset)).toEqual(LEVELS.slice(0, 14));
    expect(body.manifest.notApplied.map(({ asset }) => asset)).toEqual(LEVELS.slice(14));
    expect(LEVELS.filter((url) => readFileSync(fileOf(root, url), 'utf8').includes('"Hero"'))).toEqual(
      LEVELS.slice(0, 14),
    );
    expect(await agent.ok('project_query.check', { under: args.under })).toMatchObject({
      files: 30,
      problems: [],
    });
    // The same call finishes the job.
    expect((await change(agent, 'scene_edit.bulk', args)).manifest.changes).toHaveLength(16);
  }

  it('headless, when the disk fails', async () => {
    const root = withThirtyLevels();
    let writes = 0;
    class FailingHost extends FileHost {
      write(write) {
        return ++writes === 15
          ? Promise.reject(new Error('ENOSPC: no space left on device'))
          : super.write(write);
      }
    }
    await expectStopped(
      inProcess(root, (project) => new FailingHost(project)),
      root,
    );
  });

  it('in Creator, when the asset database refuses', async () => {
    const c = await startCreator({ root: withThirtyLevels(), scene: MENU });
    try {
      await c.sim.fault({ message: 'asset-db/query-asset-info', kind: 'reject', containing: 'L15' });
      await expectStopped(c, c.root);
    } finally {
      await c.close();
    }
  });
});
