import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { describe, expect, it } from 'vitest';

const root = copyFixture();
const agent = inProcess(root);
const url = (path: string) => `db://assets/${path}`;
const errorOf = async (name: string, input: Record<string, unknown>) =>
  (await agent.call(name, input)).body.error;

describe('a new document', () => {
  it.each(['con.scene', 'a?b.prefab', 'x /A.scene', 'textures/gem.png/A.scene', 'new.meta/A.scene'])(
    'cannot be %s, as no other asset can',
    async (path) => {
      const error = await errorOf('scene_control.create', { document: url(path) });
      expect(error?.code).toBe('INVALID_ARGUMENT');
    },
  );

  it('has its new folders in the manifest', async () => {
    for (const dryRun of [true, false]) {
      const { manifest } = await agent.ok('scene_control.create', { document: url('a/b/C.scene'), dryRun });
      expect(manifest.changes.map(({ asset }) => asset)).toEqual(['a', 'a/b', 'a/b/C.scene'].map(url));
    }
  });
});

it.each(['Later.ts', 'later.js', 'later.chunk'])(
  'finds that an empty, unused %s depends on nothing',
  async (name) => {
    const asset = url(name);
    writeFileSync(fileOf(root, asset), '');
    await agent.ok('asset_edit.refresh', { asset });
    expect(await agent.ok('asset_query.dependencies', { asset })).toEqual({ total: 0, dependencies: [] });
  },
);

describe('read takes the type of an image from its content', () => {
  it('where the extension says another', async () => {
    copyFileSync(fileOf(root, url('textures/gem.png')), fileOf(root, url('gem.jpg')));
    const { image } = await agent.call('asset_query.read', { asset: url('gem.jpg') });
    expect(image?.mimeType).toBe('image/png');
  });

  it('and sends nothing that is no image', async () => {
    writeFileSync(fileOf(root, url('page.png')), '<html>Not found</html>');
    expect((await errorOf('asset_query.read', { asset: url('page.png') }))?.code).toBe('UNREADABLE_FILE');
  });
});

it('a folder that holds bundles names them to users and delete', async () => {
  for (const name of ['one', 'two'])
    await agent.ok('asset_edit.create', { asset: url(`packs/${name}`), values: { isBundle: true } });
  expect((await agent.ok('asset_query.users', { asset: url('packs') })).bundle).toBe('one, two');
  expect((await agent.ok('asset_query.users', { asset: 'db://assets' })).bundle).toBe('one, two, resources');
  const { warnings } = await agent.ok('asset_edit.delete', { asset: url('packs'), dryRun: true });
  expect(warnings).toEqual(['one', 'two'].map((name) => expect.stringContaining(`the bundle ${name} `)));
});

it.each(['margin', 'spacing', 'count'])('a sheet takes no fraction as %s', async (name) => {
  const values = { cell: [4, 4], [name]: 1.5 };
  const error = await errorOf('asset_edit.create', {
    asset: url('textures/gem.plist'),
    values,
    dryRun: true,
  });
  expect(error?.message).toBe(`${name} takes a whole number, not 1.5.`);
});

it('a broken builder.json is not taken for one with no presets', async () => {
  const root = copyFixture();
  const agent = inProcess(root);
  writeFileSync(join(root, 'settings/v2/packages/builder.json'), '{');
  expect((await agent.ok('project_query.settings')).unreadable).toContain('builder.json');
  const configure = (values: object) =>
    agent.call('asset_edit.configure', { asset: url('textures/gem.png'), values, dryRun: true });
  expect((await configure({ 'compressSettings.presetId': 'ours' })).body.error.code).toBe('UNREADABLE_FILE');
  expect((await configure({ borderTop: 2 })).body.status).toBe('planned');
});

it('find counts the broken documents that it does not name', async () => {
  const root = copyFixture();
  const meta = JSON.parse(readFileSync(fileOf(root, url('prefabs/Coin.prefab.meta')), 'utf8'));
  for (let count = 0; count < 23; count++) {
    const path = fileOf(root, url(`${count}.prefab`));
    writeFileSync(path, '[');
    writeFileSync(`${path}.meta`, JSON.stringify({ ...meta, uuid: crypto.randomUUID() }));
  }
  const { unreadable } = await inProcess(root).ok('scene_query.find', { name: 'Title' });
  expect(unreadable.at(-1)).toBe('and 3 more');
});
