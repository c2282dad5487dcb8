import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { change, errorOf, HOSTS, type Session, url } from './hosts';

describe.each(HOSTS)('configuring many assets on the %s host', (_, start) => {
  let game: Session;
  const shown = async (name: string) => (await game.ok('asset_query.info', { asset: url(name) })).values;
  const configure = (args: Record<string, unknown>) => change(game, 'asset_edit.configure', args);
  const refusal = async (args: object) =>
    (await errorOf(game, 'asset_edit.configure', { ...args, dryRun: true })).message;
  beforeAll(async () => {
    game = await start();
    const images = { 'a.png': { borderLeft: 2 }, 'deep/b.png': {}, 'wall.png': { type: 'texture' } };
    for (const [name, values] of Object.entries(images))
      await game.ok('asset_edit.import', {
        asset: url(`art/${name}`),
        source: 'assets/textures/gem.png',
        values,
      });
    await game.ok('asset_edit.create', {
      asset: url('art/A.mtl'),
      values: { effect: 'unlit', mainColor: '#ff0000' },
    });
    await game.ok('asset_edit.create', { asset: url('art/B.mtl'), values: { metallic: 1 } });
  });
  afterAll(() => game.close());

  it('sets the files of a folder that take the values, and names the others of their kind', async () => {
    const { manifest, warnings } = await configure({ asset: url('art'), values: { packable: false } });
    expect(manifest.changes.map(({ asset }) => asset).sort()).toEqual([
      url('art/a.png'),
      url('art/deep/b.png'),
    ]);
    expect(warnings).toEqual([expect.stringContaining('art/wall.png')]);
    expect(await refusal({ asset: url('art'), values: { magfiltre: 'nearest' } })).toContain(
      'Did you mean "magfilter"',
    );
    expect(await refusal({ asset: url('art'), values: { magfilter: 'sharp' } })).toContain('one of nearest');
  });

  it('sets a list, with two parts of one file', async () => {
    const asset = ['a.png/texture', 'a.png', 'wall.png'].map((name) => url(`art/${name}`));
    expect((await configure({ asset, values: { magfilter: 'nearest' } })).status).toBe('applied');
    expect([(await shown('art/a.png')).magfilter, (await shown('art/wall.png')).magfilter]).toEqual([
      'nearest',
      'nearest',
    ]);
    expect(await refusal({ asset: [url('art'), url('art/deep')], values: { isBundle: true } })).toContain(
      'cannot nest',
    );
  });

  it('copies the values of another asset, but not its borders', async () => {
    await configure({ asset: url('art'), like: url('art/a.png') });
    const { borderLeft, ...shared } = await shown('art/a.png');
    expect([borderLeft, await shown('art/wall.png'), await shown('art/deep/b.png')]).toEqual([
      2,
      shared,
      shared,
    ]);
    await configure({ asset: url('art/B.mtl'), like: url('art/A.mtl'), values: { colorScale: [2, 2, 2] } });
    expect(await shown('art/B.mtl')).toEqual({ ...(await shown('art/A.mtl')), colorScale: [2, 2, 2] });
    expect(await refusal({ asset: url('art/B.mtl'), like: url('art/a.png') })).toContain('another kind');
  });
});
