import { setTimeout } from 'node:timers/promises';
import { SAME_MOMENT_MILLISECONDS } from '@cocos-mcp/project-model';
import { batch } from '@test/documents';
import { hasEngine } from '@test/engine';
import { testEngineBuild } from '@test/engine-build';
import { knightDocument, knightGlb, projectWithModels } from '@test/models';
import { copyFixture } from '@test/projects';
import { serve } from '@test/serve';
import { PNG } from 'pngjs';
import { describe, expect, it, onTestFinished } from 'vitest';

const [SCENE, KNIGHT] = ['db://assets/Yard.scene', 'db://assets/Knight.glb'];

describe.runIf(hasEngine('a model that runs from its own file'))(
  'a model that Creator has not imported',
  () => {
    it('is drawn with its skin and the image that it holds, and what it lacks is named', async () => {
      const game = await serve(copyFixture(), { env: { COCOS_MCP_ENGINE: testEngineBuild() } });
      onTestFinished(() => game.close());
      const [knight, green] = [knightDocument(), new PNG({ width: 2, height: 2 })];
      green.data.fill(Buffer.from([0, 255, 0, 255]));
      const paint = knight.createTexture('Paint').setImage(PNG.sync.write(green)).setMimeType('image/png');
      knight.getRoot().listMaterials()[0].setBaseColorTexture(paint).setDoubleSided(true);
      await game.ok('asset_edit.import', {
        asset: KNIGHT,
        base64: (await knightGlb(knight)).toString('base64'),
      });
      await game.ok('scene_control.create', { document: SCENE, template: '3d' });
      // Only its bones bring it into view.
      await batch(
        game,
        SCENE,
        { op: 'create', spec: { prefab: KNIGHT, children: [{ name: 'Hips', x: 30 }] } },
        { op: 'set', node: 'Main Camera', props: { worldPosition: [30, 1, 3], lookAt: [30, 1, 0] } },
      );
      const { unavailable } = await game.ok('build_control.run', { scene: SCENE, size: [200, 200] });
      expect(unavailable).toContainEqual({ asset: KNIGHT, reason: expect.stringContaining('materials') });
      const { image } = await game.call('game_query.screenshot');
      const { data } = PNG.sync.read(Buffer.from(image.data, 'base64'));
      const greens = data.filter(
        (value, place) => place % 4 === 1 && value > 2 * Math.max(data[place - 1], data[place + 1]),
      );
      // The body is about 80 by 160 pixels.
      expect(greens.length / (data.length / 4)).toBeGreaterThan(0.2);
    });

    it('plays its clips as they are split, also where library/ is from before', async () => {
      const [root, imported] = [(await projectWithModels())(), Date.now()];
      const game = await serve(root, { env: { COCOS_MCP_ENGINE: testEngineBuild() } });
      onTestFinished(() => game.close());
      await setTimeout(imported + SAME_MOMENT_MILLISECONDS + 100 - Date.now());
      const clips = { Wave: null, Lift: { from: 0.5, speed: 2, wrapMode: 'Normal' } };
      const { revisions } = await game.ok('asset_edit.configure', {
        asset: KNIGHT,
        values: { clips },
        dryRun: true,
      });
      await game.ok('asset_edit.configure', {
        asset: KNIGHT,
        values: { clips },
        expectedRevisions: revisions,
      });
      await game.ok('scene_control.create', { document: SCENE, template: '3d' });
      await batch(game, SCENE, {
        op: 'create',
        spec: {
          prefab: KNIGHT,
          components: { SkeletalAnimation: { playOnLoad: true, useBakedAnimation: false } },
        },
      });
      await game.ok('build_control.run', { scene: SCENE, size: [50, 50] });
      // The hand rises from 0.25 to 1 in 1.5 s.
      const watch = 'Knight/Hips/Hand:position.y';
      const between = (frame, above, below) => [
        { frame, watch, above },
        { frame, watch, below },
      ];
      const expected = [...between(1, 0.49, 0.53), ...between(15, 0.72, 0.77), ...between(50, 0.999, 1.001)];
      const { text, body } = await game.call('game_control.play', { restart: true, expect: expected });
      expect(body.passed, text).toBe(true);
    });
  },
);
