import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeHome } from '@test/home';
import { copyFixture, REPO, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { expect, it, onTestFinished } from 'vitest';

it.each([
  ['2d', 'Canvas'],
  ['3d', 'Main Light'],
])('init makes a %s project that is served and checks clean', async (template, node) => {
  const [home, root] = [await makeHome(), join(scratchFolder(), '新 游戏')];
  const { scene, projectId } = JSON.parse(
    (await home.run(['init', root, '--template', template, '--json'])).stdout,
  );
  const served = await serve(root, { home });
  onTestFinished(() => served.close().then(home.killManager));
  expect(served.projectId).toBe(projectId);
  expect(await served.ok('scene_query.tree', { document: scene })).toContain(node);
  expect(await served.ok('project_query.check')).toMatchObject({ errors: 0, warnings: 0, files: 1 });
  const script = await served.ok('asset_edit.create', { asset: 'db://assets/Hero.ts' });
  expect(script.diagnostics.status).toBe('clean');
});

it('init replaces no file', async () => {
  const [home, root] = [await makeHome(), scratchFolder()];
  writeFileSync(join(root, 'tsconfig.json'), 'mine');
  expect(await home.run(['init', root])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('tsconfig.json'),
  });
  expect(readdirSync(root)).toEqual(['tsconfig.json']);
  rmSync(join(root, 'tsconfig.json'));
  writeFileSync(join(root, '.gitignore'), 'mine');
  expect((await home.run(['init', root])).code).toBe(0);
  expect(readFileSync(join(root, '.gitignore'), 'utf8')).toBe('mine');
});

it('an empty folder is pointed to init, and one with no assets is not ready', async () => {
  const [empty, bare] = [scratchFolder(), copyFixture()];
  rmSync(join(bare, 'assets'), { recursive: true });
  const served = await serve([empty, bare]);
  onTestFinished(() => served.close());
  const { projects } = await served.ok('system_control.list_projects');
  expect(projects.map(({ state, reason }) => `${state} ${reason}`)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^refused .*cocos-mcp init/),
      expect.stringMatching(/^refused .*no assets/),
    ]),
  );
  expect((await served.home.run(['install', empty])).stderr).toContain('cocos-mcp init');
});

it('npm start removes its scratch copy', async () => {
  const home = await makeHome();
  onTestFinished(home.killManager);
  const start = spawn(process.execPath, ['scripts/start.mjs', '--json'], { cwd: REPO, env: home.env });
  const [{ path }] = JSON.parse((await once(start.stdout, 'data'))[0]).projects;
  expect(existsSync(path)).toBe(true);
  start.kill('SIGINT');
  await once(start, 'exit');
  expect(existsSync(join(path, '..'))).toBe(false);
});
