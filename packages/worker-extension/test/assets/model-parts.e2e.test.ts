import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCreator } from '@test/creator';
import { batch } from '@test/documents';
import { projectWithModels } from '@test/models';
import { serve } from '@test/serve';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { change, errorOf, type Session, snapshotOf, textIn, url } from './hosts';

const [MENU, KNIGHT] = [url('scenes/Menu.scene'), url('Knight.glb')];
const withKnight = await projectWithModels();

describe.each([
  ['headless', () => serve(withKnight())],
  ['creator', () => startCreator({ root: withKnight(), scene: MENU })],
])("a model's parts on the %s host", (_, start) => {
  let game: Session;
  const configure = (clips) => change(game, 'asset_edit.configure', { asset: KNIGHT, values: { clips } });
  const info = (asset) => game.ok('asset_query.info', { asset });
  const meta = () => JSON.parse(textIn(game, 'Knight.glb.meta'));
  beforeAll(async () => {
    game = await start();
  });
  afterAll(() => game.close());

  it('splits and renames clips, and a renamed one keeps its id', async () => {
    const { uuid } = await info(`${KNIGHT}/Wave.animation`);
    const Run = { from: 0.5, to: 1.5, speed: 2, wrapMode: 'PingPong' };
    expect(await configure({ Wave: { name: 'Greet', to: 0.5 }, Run })).toMatchObject({ status: 'applied' });
    expect((await info(`${KNIGHT}/Greet.animation`)).uuid).toBe(uuid);
    // Creator gave this id to the Run.animation of a public project.
    expect(meta().subMetas['9292d'].userData).toMatchObject({
      span: { from: 0.5, to: 1.5 },
      speed: 2,
      wrapMode: 22,
    });
    expect(meta().userData.animationImportSettings[0].splits[1]).toEqual({
      ...Run,
      name: 'Run',
      wrapMode: 22,
      previousId: '9292d',
    });
    const { clips } = await info(KNIGHT);
    expect(clips).toEqual({
      Greet: { take: 'Wave', from: 0, to: 0.5, wrapMode: 'Loop' },
      Run: { take: 'Wave', ...Run },
    });
    expect(await configure(clips)).toMatchObject({ status: 'unchanged' });
  });

  it('refuses wrong clips and the loss of one in use, and changes nothing', async () => {
    // Not the open scene: the simulator has no importer to make the new clip.
    const components = { Animation: { clips: [`${KNIGHT}/Run.animation`] } };
    const { body, text } = await batch(
      game,
      url('scenes/Level.scene'),
      { op: 'create', name: 'Dancer', components },
      { op: 'create', spec: { prefab: KNIGHT } },
    );
    expect(body.status, text).toBe('applied');
    const before = snapshotOf(game);
    for (const [clips, message] of [
      [{ Run: null }, 'is used by db://assets/scenes/Level.scene'],
      [{ Rum: null }, 'Did you mean "Run"'],
      [{ Jump: { from: 10, to: 40 } }, 'Wave lasts 1.5 s'],
      [{ Jump: { take: 'Hop' } }, 'one of Wave'],
      [{ Greet: { name: 'Run' } }, 'has the name or the id'],
      [{ Wave: {} }, 'has the name or the id'],
      [{ Run: { loop: true } }, 'has no "loop"'],
      [['Run'], 'under its name'],
    ])
      expect(
        (await errorOf(game, 'asset_edit.configure', { asset: KNIGHT, values: { clips }, dryRun: true }))
          .message,
      ).toContain(message);
    expect(snapshotOf(game)).toEqual(before);
    await configure({ Greet: null });
    expect(Object.keys((await info(KNIGHT)).subAssets).filter((name) => name.endsWith('.animation'))).toEqual(
      ['Run.animation'],
    );
  });

  it("extracts a material: Creator's import of it, or else a plain one with a warning", async () => {
    const asset = `${KNIGHT}/Steel.material`;
    const { warnings } = await game.ok('asset_edit.copy', { asset, to: url('Plain.mtl') });
    expect(warnings.join()).toContain('only its base colour');
    await change(game, 'asset_edit.configure', {
      asset: url('Plain.mtl'),
      values: { roughness: 0.125 },
    });
    const { uuid } = await info(asset);
    writeFileSync(join(game.root, 'library', uuid.slice(0, 2), `${uuid}.json`), textIn(game, 'Plain.mtl'));
    expect((await game.ok('asset_edit.copy', { asset, to: url('Steel.mtl') })).warnings).toBeUndefined();
    expect(JSON.stringify((await info(url('Steel.mtl'))).values)).toContain('"roughness":0.125');
    expect((await errorOf(game, 'asset_edit.copy', { asset, to: url('Steel.png') })).message).toContain(
      '.mtl',
    );
  });
});
