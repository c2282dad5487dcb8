import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { type LiveCase, NotRun } from './case';
import { openNewScene } from './scenes';

const SETTINGS = [
  'user.name=Live',
  'user.email=live@example.invalid',
  'commit.gpgSign=false',
  'core.autocrlf=false',
];

export const mergeCases: LiveCase[] = [
  {
    id: 'LIVE-MERGE-001',
    title: 'resolves a Git conflict in the scene that is open',
    kind: 'write',
    actions: ['project_edit.merge'],
    async run({ agent, scratch }) {
      const git = (...args: string[]): number | null =>
        spawnSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
          cwd: agent.pathOf('.'),
        }).status;
      if (git('--version') !== 0) throw new NotRun('Git is not on the PATH.');
      const document = await openNewScene(agent, scratch);
      const file = document.slice('db://'.length);
      const commit = async (string: string, name: string): Promise<void> => {
        const spec = { children: [{ name: 'Title', components: { Label: { string } } }, { name }] };
        await agent.write('scene_edit.apply', { document, node: 'Canvas', spec });
        assert.deepEqual([git('add', file), git('commit', '-m', name)], [0, 0]);
      };
      assert.equal(git('init'), 0);
      try {
        await commit('Base', 'First');
        assert.equal(git('checkout', '-b', 'theirs'), 0);
        await commit('Theirs', 'TheirNode');
        assert.equal(git('checkout', '-'), 0);
        await agent.answer('scene_control.open', { document });
        await commit('Ours', 'OurNode');
        assert.equal(git('merge', 'theirs'), 1);

        const { conflicts = [] } = await agent.json('project_edit.merge');
        const values = conflicts.map(({ node, base, ours, theirs }) => [node, base, ours, theirs]);
        assert.deepEqual(values, [['Canvas/Title', 'Base', 'Ours', 'Theirs']]);
        await agent.write('project_edit.merge', { resolve: { '*': 'theirs' } });
        const { text } = await agent.answer('scene_query.tree', { document });
        assert.ok(text.includes('OurNode') && text.includes('TheirNode'), text);
        assert.match(
          (await agent.answer('scene_query.get', { document, node: 'Canvas/Title' })).text,
          /"Theirs"/,
        );
        assert.equal(git('commit', '--no-edit'), 0);
      } finally {
        await rm(agent.pathOf('.git'), { recursive: true, force: true, maxRetries: 3 });
      }
    },
  },
];
