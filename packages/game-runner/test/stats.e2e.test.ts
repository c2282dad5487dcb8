import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Project } from '@cocos-mcp/project-model';
import { batch } from '@test/documents';
import { copyFixture, copyFolder, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { cube, worldWith } from '@test/world-scenes';
import { describe, expect, it, onTestFinished } from 'vitest';
import { newestWebBuild } from '../src/engine/find';

const GAMES = process.env.COCOS_MCP_GAMES ?? '';
if (!GAMES)
  console.warn("Skipped the comparison of stats with real games' engines: COCOS_MCP_GAMES is not set.");

/** Runs in the game, and takes out all that would change the scene. */
const FREEZE = `
import { Director, director, js } from 'cc';
director.on(Director.EVENT_BEFORE_SCENE_LAUNCH, (scene) => scene.walk((node) => {
  for (const each of [...node.components]) {
    if ('playOnLoad' in each) each.playOnLoad = false;
    if (!/^(cc|sp)\\./.test(js.getClassName(each)) || /RigidBody|AnimationController/.test(js.getClassName(each)))
      node._components.splice(node._components.indexOf(each), 1);
  }
}));`;

const built = (GAMES ? readdirSync(GAMES) : []).filter((name) =>
  newestWebBuild(new Project(join(GAMES, name))),
);

describe.skipIf(!GAMES)('stats', () => {
  it.each(built)('is within a tenth of the engine of %s', { timeout: 400_000 }, async (name) => {
    const root = join(scratchFolder(), name);
    copyFolder(join(GAMES, name), root);
    const { documents, settings } = new Project(root);
    const { width, height } = settings.designResolution();
    const game = await serve(root);
    onTestFinished(() => game.close());
    await game.ok('asset_edit.create', { asset: 'db://assets/Freeze.js', content: FREEZE });
    for (const { url: scene } of documents.assets().filter(({ url }) => url.endsWith('.scene'))) {
      const ours = await game.ok('scene_query.stats', { document: scene });
      let run = await game.ok('build_control.run', { scene, size: [width, height] });
      while (run.status === 'running') run = await game.ok('project_query.job', { job: run.job });
      const engine = await game.ok('game_query.stats');
      for (const figure of ['triangles', 'drawCalls']) {
        console.log(name, scene, figure, ours[figure], 'for', engine[figure]);
        expect
          .soft(Math.abs(ours[figure] - engine[figure]), `${scene} ${figure}`)
          .toBeLessThanOrEqual(engine[figure] / 10);
      }
    }
  });
});

// No scene of these games has lamps, planar shadows or cascades, but their engines do.
it.each(built.filter((name) => /^(Test_PA|Flash)$/.test(name)))(
  'counts the shadows and lamps of a field of meshes as the engine of %s does',
  { timeout: 400_000 },
  async (name) => {
    const env = { COCOS_MCP_ENGINE: join(GAMES, name, 'build/web-mobile') };
    const game = await serve(copyFixture(), { env });
    onTestFinished(() => game.close());
    const change = { settings: { modules: { 'custom-pipeline': true } } };
    const { revisions } = await game.ok('project_edit.set_settings', { ...change, dryRun: true });
    await game.ok('project_edit.set_settings', { ...change, expectedRevisions: revisions });
    const field = Array.from({ length: 81 }, (_, place) =>
      cube(`Cube${place}`, [(place % 9) * 3.1 - 12, (place * 7) % 10, 3 - Math.floor(place / 9) * 2.9], {
        MeshRenderer: { shadowCastingMode: 'ON' },
      }),
    );
    const lamps = [
      { template: 'SphereLight', position: [2, 2, -8], SphereLight: { range: 5 } },
      { template: 'SpotLight', position: [-3, 9, -12], rotation: [-80, 0, 0], SpotLight: { range: 12 } },
    ];
    const scene = await worldWith(game, [...field, ...lamps], { fov: 45 });
    for (const [type, csmLevel] of [
      ['Planar', 1],
      ['ShadowMap', 1],
      ['ShadowMap', 4],
    ]) {
      await batch(
        game,
        scene,
        { op: 'set', node: '/', props: { shadows: { enabled: true, type } } },
        {
          op: 'set',
          node: 'Main Light',
          components: { DirectionalLight: { shadowEnabled: true, csmLevel } },
        },
      );
      const ours = await game.ok('scene_query.stats', { document: scene });
      await game.ok('build_control.run', { scene, size: [320, 180] });
      const { triangles, drawCalls } = await game.ok('game_query.stats');
      console.log(name, type, csmLevel, ours.triangles, ours.drawCalls, 'for', triangles, drawCalls);
      // A cube may touch the very edge of a cascade, which the engine snaps to its texels.
      const slack = Number(csmLevel > 1);
      expect.soft(Math.abs(ours.drawCalls - drawCalls), `${type} ${csmLevel}`).toBeLessThanOrEqual(slack);
      expect.soft(Math.abs(ours.triangles - triangles)).toBeLessThanOrEqual(12 * slack);
    }
  },
);
