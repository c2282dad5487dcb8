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
    ['add', '-A', '--no-warn-embedded-repo'],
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

const level = 'db://assets/scenes/Level.scene';

function mountPrefabs(root: string, folder: string): void {
  const contributions = { 'asset-db': { mount: { path: './shared' } } };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'pack', contributions }));
  renameSync(join(root, 'assets/prefabs'), join(folder, 'shared'));
}

function makeSubmodule(folder: string): void {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Prefabs']])
    execFileSync('git', [...identity, ...args], { cwd: folder, stdio: 'ignore' });
}

const OUTSIDE_THE_COMMIT: Record<string, (root: string) => void> = {
  'a submodule': (root) => makeSubmodule(join(root, 'assets/prefabs')),
  'an ignored folder': (root) => writeFileSync(join(root, '.gitignore'), 'assets/prefabs/\n'),
  'ignored files': (root) => writeFileSync(join(root, '.gitignore'), 'Coin.prefab*\n'),
  'a linked folder'(root) {
    const outside = join(scratchFolder(), 'prefabs');
    renameSync(join(root, 'assets/prefabs'), outside);
    symlinkSync(outside, join(root, 'assets/prefabs'), 'junction');
  },
  'an extension that is a submodule'(root) {
    mountPrefabs(root, join(root, 'extensions/pack'));
    makeSubmodule(join(root, 'extensions/pack'));
  },
  'an ignored extension'(root) {
    mountPrefabs(root, join(root, 'extensions/pack'));
    writeFileSync(join(root, '.gitignore'), 'extensions/pack\n');
  },
  'a linked extension'(root) {
    const outside = join(scratchFolder(), 'pack');
    mountPrefabs(root, outside);
    mkdirSync(join(root, 'extensions'));
    symlinkSync(outside, join(root, 'extensions/pack'), 'junction');
  },
};

it.each(Object.keys(OUTSIDE_THE_COMMIT))('finds no change in instances of prefabs from %s', async (place) => {
  const { diff } = await committed(OUTSIDE_THE_COMMIT[place]);
  expect((await diff(level)).body.changes).toEqual([]);
});

it('compares no document that the commit lacks with its own copy on disk', async () => {
  const coin = 'db://assets/prefabs/Coin.prefab';
  const inSubmodule = await committed(OUTSIDE_THE_COMMIT['a submodule']);
  expect((await inSubmodule.diff(coin)).body.error.message).toContain('is a submodule in that commit');
  const ignored = await committed(OUTSIDE_THE_COMMIT['an ignored folder']);
  expect((await ignored.diff(coin)).body.changes).toMatchObject([{ kind: 'created' }]);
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
