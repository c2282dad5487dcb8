import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { copyFixture, FIXTURE, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { Rig } from './rig';

// Only Level.scene uses this image, so it looks unused whenever that scene is not read.
const GRASS = 'db://assets/textures/grass.png';
const POINTER = 'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n';

let game;
const path = (name: string) => join(game.root, 'assets', name);
const rewrite = (name: string, change) => writeFileSync(path(name), change(readFileSync(path(name), 'utf8')));
const linkOut = (name: string) => {
  const outside = join(scratchFolder(), 'shared');
  renameSync(path(name), outside);
  symlinkSync(outside, path(name), 'junction');
  return outside;
};
const deleting = (asset: string, more = {}) =>
  game.call('asset_edit.delete', { asset, dryRun: true, ...more });

beforeAll(async () => {
  game = await serve();
});
afterAll(() => game.close());
beforeEach(() => {
  // The folder itself stays, as a Worker that finds it gone refuses the project for a moment.
  const assets = readdirSync(path('')).map((name) => join('assets', name));
  for (const name of [...assets, 'extensions', '.gitmodules'])
    rmSync(join(game.root, name), { recursive: true, force: true });
  cpSync(join(FIXTURE, 'assets'), path(''), { recursive: true });
});

describe('what cannot be read may use anything', () => {
  const emptyScenes = () => {
    rmSync(path('scenes'), { recursive: true });
    mkdirSync(path('scenes'));
  };
  it.each([
    [
      'a Git LFS pointer',
      'Level.scene is a Git LFS',
      () => writeFileSync(path('scenes/Level.scene'), POINTER),
    ],
    ['an empty file', 'Level.scene is empty', () => writeFileSync(path('scenes/Level.scene'), '')],
    [
      'a file of zeros',
      'Level.scene is not UTF-8',
      () => writeFileSync(path('scenes/Level.scene'), Buffer.alloc(999)),
    ],
    [
      'a UTF-16 file',
      'Level.scene is not UTF-8',
      () => rewrite('scenes/Level.scene', (text) => Buffer.from(text, 'utf16le')),
    ],
    [
      'a file that ends after an inner list',
      'Level.scene is truncated',
      () => rewrite('scenes/Level.scene', (text) => text.slice(0, text.indexOf('[]') + 2)),
    ],
    [
      'a link that leads nowhere',
      'scenes is a symbolic link that leads nowhere',
      () => rmSync(linkOut('scenes'), { recursive: true }),
    ],
    [
      'a link that Git checked out as text',
      "scenes is a file with a folder's meta",
      () => {
        rmSync(path('scenes'), { recursive: true });
        writeFileSync(path('scenes'), '../../shared/scenes');
      },
    ],
    [
      'a submodule that is not checked out',
      'scenes is a Git submodule',
      () => {
        emptyScenes();
        writeFileSync(join(game.root, '.gitmodules'), '[submodule "s"]\r\n\tpath = assets/scenes\r\n');
      },
    ],
  ])('%s in place of the user', async (_kind, cause, damage) => {
    damage();
    for (const answer of [
      await game.call('asset_query.unused'),
      await game.call('asset_query.users', { asset: GRASS }),
      await deleting(GRASS),
      await game.call('asset_edit.configure', { asset: GRASS, values: { type: 'raw' }, dryRun: true }),
    ]) {
      expect(answer.body.error).toMatchObject({
        code: 'UNREADABLE_FILE',
        message: expect.stringContaining(cause),
      });
    }
    expect((await deleting(GRASS, { force: true })).body.warnings.join()).toContain(cause);
    const found = await game.ok('scene_query.find', { name: 'Player' });
    expect(found.unreadable.join()).toContain(cause);
    const impact = await game.ok('asset_query.impact', { asset: 'db://assets/prefabs/Coin.prefab' });
    expect(impact.unreadable.join()).toContain(cause);
    const repair = { fix: 'asset', from: GRASS, to: 'db://assets/textures/gem.png', dryRun: true };
    expect((await game.ok('project_edit.repair', repair)).warnings.join()).toContain(cause);
  });

  it.each([
    [
      'a script that is a pointer',
      'Menu.ts is a Git LFS',
      () => writeFileSync(path('scripts/Menu.ts'), POINTER),
    ],
    [
      'an empty script that a scene uses',
      'Menu.ts is empty',
      () => writeFileSync(path('scripts/Menu.ts'), ''),
    ],
    [
      'an empty script that another imports',
      'Paths.ts is empty',
      () => {
        writeFileSync(path('Paths.ts'), '');
        writeFileSync(path('Use.ts'), "export { ICON } from './Paths';");
      },
    ],
    [
      "a scene's meta in another letter case",
      'Level.scene and its meta level.scene.meta differ in letter case',
      () => renameSync(path('scenes/Level.scene.meta'), path('scenes/level.scene.meta')),
    ],
    ['a table that is a pointer', 'a.csv is a Git LFS', () => writeFileSync(path('a.csv'), POINTER)],
    ['a tile map that is empty', 'a.tmx is empty', () => writeFileSync(path('a.tmx'), '')],
    ['a folder whose meta is empty', 'prefabs.meta is empty', () => writeFileSync(path('prefabs.meta'), '')],
    [
      'a meta in another letter case',
      'prefabs and its meta Prefabs.meta differ in letter case',
      () => renameSync(path('prefabs.meta'), path('Prefabs.meta')),
    ],
    [
      'an extension whose manifest is broken',
      'extensions/kit/package.json has Git merge markers',
      () => {
        mkdirSync(join(game.root, 'extensions/kit'), { recursive: true });
        writeFileSync(join(game.root, 'extensions/kit/package.json'), '<<<<<<< HEAD\n');
      },
    ],
  ])('%s', async (_kind, cause, damage) => {
    const [spare] = (await game.ok('asset_query.unused')).assets;
    damage();
    expect((await game.call('asset_query.unused')).body.error.message).toContain(cause);
    expect((await deleting(spare)).body.error.message).toContain(cause);
    expect((await game.ok('asset_query.users', { asset: GRASS })).unreadable.join()).toContain(cause);
  });

  it('lets the unreadable file itself be deleted, and takes an empty note for empty', async () => {
    const before = await game.ok('asset_query.unused');
    writeFileSync(path('notes.txt'), '');
    expect((await game.ok('asset_query.unused')).assets).toEqual(before.assets);
    writeFileSync(path('scenes/Menu.scene'), '');
    writeFileSync(path('scripts/Level.ts'), 'export {};');
    expect(
      (await game.call('asset_query.dependencies', { asset: 'db://assets/scenes/Menu.scene' })).text,
    ).toContain('is empty');
    expect((await deleting('db://assets/scenes/Menu.scene')).body.status).toBe('planned');
  });

  it.each(['Later.ts', 'later.js', 'later.d.ts', 'later.chunk'])(
    'takes %s for empty while nothing uses it',
    async (name) => {
      const before = (await game.ok('asset_query.unused')).assets;
      writeFileSync(path(name), '\uFEFF\r\n');
      expect((await game.ok('asset_query.unused')).assets).toEqual(before);
      await game.ok('asset_edit.refresh');
      expect((await game.ok('asset_query.unused')).assets).toEqual(before);
      expect((await deleting(before[0])).body.status).toBe('planned');
    },
  );

  it('gives no second meta to a file whose meta is in another case', async () => {
    renameSync(path('textures/grass.png.meta'), path('textures/Grass.png.meta'));
    const { status, warnings } = await game.ok('asset_edit.refresh');
    expect([status, warnings.join()]).toEqual(['unchanged', expect.stringContaining('letter case')]);
  });

  it.skipIf(process.platform === 'win32')('a folder that the user may not list', async () => {
    const rig = await Rig.start({ root: copyFixture() });
    const folder = join(rig.root, 'assets/scenes');
    try {
      chmodSync(dirname(rig.root), 0o755);
      chmodSync(folder, 0);
      if (process.getuid() === 0) await rig.dropPrivileges();
      const cause = 'Cannot read db://assets/scenes: EACCES';
      expect((await rig.agent.call('asset_query.unused')).body.error.message).toContain(cause);
      expect((await rig.agent.call('asset_edit.delete', { asset: GRASS, dryRun: true })).text).toContain(
        cause,
      );
      expect((await rig.agent.ok('project_query.check')).problems).toContainEqual(
        expect.objectContaining({ kind: 'unreadable', asset: 'db://assets/scenes' }),
      );
    } finally {
      chmodSync(folder, 0o755);
      await rig.close();
    }
  });
});

describe('a symbolic link under assets/', () => {
  it.each(['scenes', 'prefabs', 'scripts', 'scenes/Level.scene'])(
    'to %s changes no answer about use',
    async (name) => {
      const ask = async () => [
        (await game.ok('asset_query.unused')).assets,
        (await game.ok('asset_query.users', { asset: GRASS })).total,
        (await game.ok('asset_query.users', { asset: 'db://assets/resources/Toast.prefab' })).total,
        (await deleting('db://assets/textures/coin.png')).text,
        (await game.ok('project_query.check')).problems,
      ];
      const before = await ask();
      linkOut(name);
      expect(await ask()).toEqual(before);
      expect((await game.ok('project_query.check')).notChecked.join()).toContain(`db://assets/${name}`);
    },
  );

  it('gives its classes and prefabs to the scenes outside it, and nothing to a request', async () => {
    const document = 'db://assets/scenes/Level.scene';
    const before = await game.ok('scene_query.tree', { document });
    const { uuid } = await game.ok('asset_query.info', { asset: 'db://assets/scripts/Coin.ts' });
    for (const name of ['scripts', 'prefabs']) linkOut(name);
    expect(await game.ok('scene_query.tree', { document })).toBe(before);
    for (const asset of [uuid, 'db://assets/scripts/Coin.ts'])
      expect((await game.call('asset_query.read', { asset })).body.error.code).toBe('PATH_OUTSIDE_PROJECT');
  });

  it('gives its types to the scripts outside it', async () => {
    linkOut('scripts');
    writeFileSync(path('Use.ts'), "import { Coin } from './scripts/Coin';\nexport const coin: Coin = 1;");
    const { errors } = await game.ok('project_query.diagnostics');
    expect(errors).toMatchObject([{ file: 'db://assets/Use.ts', line: 2, code: 2322 }]);
  });

  it('keeps the folder around it from being deleted, and ends when it leads back up', async () => {
    const outside = linkOut('scenes');
    renameSync(path('scenes'), path('prefabs/scenes'));
    symlinkSync(outside, join(outside, 'again'), 'junction');
    const answer = await deleting('db://assets/prefabs', { force: true });
    expect(answer.body.error.message).toContain('db://assets/prefabs/scenes is a symbolic link');
    expect((await game.ok('asset_query.unused')).assets).not.toContain(GRASS);
  });
});

it.each(['a.png', 'z.png'])(
  'counts both as used when an image was copied with its meta to %s',
  async (name) => {
    for (const ending of ['', '.meta'])
      cpSync(path(`textures/grass.png${ending}`), path(`textures/${name}${ending}`));
    const { assets } = await game.ok('asset_query.unused');
    for (const url of [GRASS, `db://assets/textures/${name}`]) {
      expect(assets).not.toContain(url);
      expect((await deleting(url)).body.error.code).toBe('ASSET_IN_USE');
    }
    expect(existsSync(path('textures/grass.png'))).toBe(true);
  },
);
