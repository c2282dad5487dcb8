import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Project } from '@cocos-mcp/project-model';
import { copyFolder, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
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
