import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { copyFixture, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { expect, it, onTestFinished } from 'vitest';

const document = 'db://assets/scenes/Menu.scene';

/** The project is in a subfolder of its repository. */
async function committed(prepare = (_root: string) => {}, env = {}) {
  const root = copyFixture();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: dirname(root),
      encoding: 'utf8',
    }).trim();
  prepare(root);
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Game'],
  ])
    git(...args);
  const game = await serve(root, { env });
  onTestFinished(() => game.close());
  return {
    root,
    git,
    game,
    diff: (name = document) => game.call('scene_query.diff', { document: name, against: 'HEAD' }),
  };
}

it('finds a moved document in the commit, and calls only a new one created', async () => {
  const { root, diff } = await committed();
  const [from, to] = ['scenes/Menu.scene', '菜单 2.scene'].map((name) => join(root, 'assets', name));
  for (const ending of ['', '.meta']) renameSync(from + ending, to + ending);
  expect((await diff('db://assets/菜单 2.scene')).body.total).toBe(0);
  writeFileSync(`${to}.meta`, JSON.stringify({ importer: 'scene', uuid: crypto.randomUUID() }));
  expect((await diff('db://assets/菜单 2.scene')).body.changes).toMatchObject([{ kind: 'created' }]);
});

it("compares an extension's document with its own file, whatever the extension's name", async () => {
  const mounted = 'db://assets-pack/Toast.prefab';
  const { game, diff } = await committed((root) => {
    const folder = join(root, 'extensions/pack');
    const contributions = { 'asset-db': { mount: { path: './shared' } } };
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'assets-pack', contributions }));
    renameSync(join(root, 'assets/resources'), join(folder, 'shared'));
  });
  expect((await diff(mounted)).body.changes).toEqual([]);
  expect((await game.ok('asset_query.info', { asset: mounted })).readOnly).toBe(true);
});

it.each(['game/assets/scenes/Menu.scene', 'game/assets/scenes'])(
  'says so when Git has lost %s',
  async (name) => {
    const { root, git, diff } = await committed();
    const hash = git('rev-parse', `HEAD:${name}`);
    rmSync(join(root, '../.git/objects', hash.slice(0, 2), hash.slice(2)), { force: true });
    expect((await diff()).body.error.code).toBe('UNREADABLE_FILE');
  },
);

it.skipIf(process.platform === 'win32')('says so when the commit has only a link to the folder', async () => {
  const outside = join(scratchFolder(), 'scenes');
  const { root, diff } = await committed((root) => {
    renameSync(join(root, 'assets/scenes'), outside);
    symlinkSync(outside, join(root, 'assets/scenes'));
  });
  rmSync(join(root, 'assets/scenes'));
  cpSync(outside, join(root, 'assets/scenes'), { recursive: true });
  expect((await diff()).body.error.message).toContain('is a symbolic link in that commit');
});

it.skipIf(process.platform === 'win32').each(['ls-tree', 'cat-file'])(
  'says so when git %s is killed',
  async (command) => {
    const bin = join(scratchFolder(), 'bin');
    const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
    mkdirSync(bin);
    writeFileSync(join(bin, 'git'), `#!/bin/sh\n[ "$1" = ${command} ] && kill -9 $$\nexec "${real}" "$@"\n`, {
      mode: 0o755,
    });
    const { diff } = await committed(undefined, { PATH: bin + delimiter + process.env.PATH });
    expect((await diff()).body.error.message).toContain(`git ${command} failed`);
  },
);
