import { existsSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Project } from '@cocos-mcp/project-model';
import { batch } from '@test/documents';
import { GAMES } from '@test/games';
import { copyFolder, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { describe, expect, it, onTestFinished } from 'vitest';

if (!GAMES)
  console.warn("Skipped the comparison of space with real games' engines: COCOS_MCP_GAMES is not set.");

/** Runs in the game. It takes out all that moves, and compares the engine's first frame with `entries`. */
const probe = (entries) => `
import { Camera, Director, director, geometry, js, MeshRenderer, Vec3 } from 'cc';
const entries = ${JSON.stringify(entries)};
const triple = (v) => [v.x, v.y, v.z];
director.on(Director.EVENT_BEFORE_SCENE_LAUNCH, (scene) => scene.walk((node) => {
  for (const each of [...node.components]) {
    if ('playOnLoad' in each) each.playOnLoad = false;
    // Baked skinning gives every user of a skeleton the pose of the first.
    if ('_useBakedAnimation' in each) each._useBakedAnimation = false;
    if (!/^cc\\./.test(js.getClassName(each)) || /RigidBody|AnimationController/.test(js.getClassName(each)))
      node._components.splice(node._components.indexOf(each), 1);
  }
}));
director.on(Director.EVENT_AFTER_SCENE_LAUNCH, (scene) => director.once(Director.EVENT_AFTER_DRAW, () => {
  const byPath = new Map();
  scene.walk((node) => node !== scene && node.activeInHierarchy && byPath.set(node.getPathInHierarchy(), [...(byPath.get(node.getPathInHierarchy()) ?? []), node]));
  const cameras = scene.getComponentsInChildren(Camera).filter((each) => each.enabledInHierarchy).map((each) => each.camera);
  const report = { nodes: 0, boxes: 0, seen: 0, unloaded: 0, worst: 0, wrong: [] };
  for (const { path, world, bounds, inView } of entries) {
    const node = byPath.get(path).shift();
    const compare = (what, ours, theirs, size) => {
      const error = Math.max(0, Math.max(...ours.map((value, axis) => Math.abs(value - theirs[axis]))) - 1e-4) / size;
      report.worst = Math.max(report.worst, error);
      if (!(error < 0.001)) report.wrong.push(path + ' ' + what + ' ' + ours + ' for ' + theirs.map((value) => value.toFixed(3)));
    };
    compare('world', world, triple(node.worldPosition), Math.max(1, node.worldPosition.length()));
    report.nodes++;
    const renderers = node.getComponentsInChildren(MeshRenderer).filter((each) => each.enabledInHierarchy);
    const models = renderers.filter((each) => each.mesh).map((each) => each.model);
    if (!bounds) continue;
    if (models.length === 0 || models.some((model) => !model?.worldBounds)) { report.unloaded++; continue; }
    const [min, max] = [new Vec3(), new Vec3()];
    const whole = models.map((model) => model.worldBounds).reduce((a, b) => geometry.AABB.merge(new geometry.AABB(), a, b));
    whole.getBoundary(min, max);
    compare('bounds', bounds.flat(), [...triple(min), ...triple(max)], Vec3.distance(min, max) || 1);
    const isSeen = models.some((model) => cameras.some((camera) =>
      (camera.visibility & model.node.layer) === model.node.layer && geometry.intersect.aabbFrustum(model.worldBounds, camera.frustum)));
    if (cameras.length > 0 && isSeen !== inView) report.wrong.push(path + ' inView ' + inView);
    report.boxes++;
    report.seen += Number(isSeen);
  }
  console.log('SPACE ' + JSON.stringify({ ...report, wrong: report.wrong.slice(0, 4), wrongs: report.wrong.length }));
}));`;

const has = (tree, pattern) =>
  tree.nodes().some(({ components }) => components.some(({ type }) => pattern.test(type)));

function gamesWith3d() {
  return (GAMES ? readdirSync(GAMES) : []).filter((name) => {
    const { documents } = new Project(join(GAMES, name));
    return documents.assets().some((asset) => has(documents.saved(asset), /MeshRenderer/));
  });
}

describe.skipIf(!GAMES)('space, with no library/', () => {
  it.each(gamesWith3d())('agrees with the engine of %s', { timeout: 400_000 }, async (name) => {
    const root = join(scratchFolder(), name);
    copyFolder(join(GAMES, name), root);
    const { assets, documents, models: reader } = new Project(root);
    const scene = documents.assets().find(({ url }) => url.endsWith('.scene')).url;
    // A game's engine may have been built without physics.
    const isPlain = (tree) => has(tree, /MeshRenderer/) && !has(tree, /RigidBody|Collider/);
    const prefabs = documents
      .assets()
      .filter((asset) => asset.url.endsWith('.prefab') && isPlain(documents.saved(asset)));
    const models = assets
      .all()
      .filter(
        (asset) =>
          asset.subAssets.some(({ type }) => type === 'cc.Mesh') && typeof reader.read(asset) !== 'string',
      );
    const moveLibrary = (from, to) =>
      existsSync(join(root, from)) && renameSync(join(root, from), join(root, to));
    moveLibrary('library', 'away');
    const game = await serve(root);
    onTestFinished(() => game.close());
    const before = await game.ok('scene_query.space', { document: scene });
    console.log(name, before.problems);
    // The game's own prefabs and models, turned and scaled, on a spiral that leaves the view.
    const added = [...prefabs.slice(0, 10), ...models.slice(0, 10)].map(({ url }, place) => ({
      op: 'create',
      spec: {
        ...{
          name: `Added${place}`,
          prefab: url,
          rotation: [place * 10, place * 50, 0],
          scale: [1, 1 + place / 8, 1],
        },
        position: [Math.cos(place) * place * 3, 0, Math.sin(place) * place * 3],
      },
    }));
    const camera = { name: 'Added camera', template: 'Camera', position: [0, 6, 12], rotation: [-25, 0, 0] };
    expect((await batch(game, scene, ...added, { op: 'create', spec: camera })).body.status).toBe('applied');
    const entries = [];
    for (let cursor: string | undefined = ''; cursor !== undefined; ) {
      const page = await game.ok('scene_query.space', { document: scene, ...(cursor && { cursor }) });
      entries.push(...page.nodes);
      cursor = page.cursor;
    }
    moveLibrary('away', 'library');
    await game.ok('asset_edit.create', { asset: 'db://assets/SpaceProbe.js', content: probe(entries) });
    let run = await game.ok('build_control.run', { scene });
    while (run.status === 'running') run = await game.ok('project_query.job', { job: run.job });
    const { logs } = await game.ok('game_query.logs');
    const report = JSON.parse(logs.find(({ text }) => text.startsWith('SPACE ')).text.slice('SPACE '.length));
    console.log(name, { ...report, unknown: entries.filter(({ boundsUnknown }) => boundsUnknown).length });
    expect(report.wrong).toEqual([]);
    expect(report.boxes).toBeGreaterThan(0);
  });
});
