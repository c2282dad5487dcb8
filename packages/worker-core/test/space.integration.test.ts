import { writeFileSync } from 'node:fs';
import { batch, fileOf } from '@test/documents';
import { knightGlb } from '@test/models';
import { type Served, serve } from '@test/serve';
import { cube, worldWith } from '@test/world-scenes';
import { afterAll, beforeAll, expect, it } from 'vitest';

const KNIGHT = 'db://assets/Knight.glb';

let game: Served;
beforeAll(async () => {
  game = await serve();
  await game.ok('asset_edit.import', { asset: KNIGHT, base64: (await knightGlb()).toString('base64') });
});
afterAll(() => game.close());

const sceneWith = (specs, Camera = {}) => worldWith(game, specs, Camera);
const space = (document, root?) => game.ok('scene_query.space', { document, root });
const byPath = ({ nodes }) => Object.fromEntries(nodes.map(({ path, ...rest }) => [path, rest]));
const kinds = ({ problems }) => problems.map(({ kind, node, count = 1 }) => `${kind} ${node} ${count}`);

it('gives world positions and bounds through turned and scaled parents, and folds an instance', async () => {
  const children = [
    cube('Box', [1, 0, 0]),
    cube('Off', [9, 9, 9], { active: false }),
    { name: 'Spot', position: [0, 50, 0] },
  ];
  const document = await sceneWith([
    { name: 'Arm', position: [0, 0, -10], rotation: [0, 90, 0], scale: 2, children },
    { prefab: KNIGHT, position: [3, 0, -5] },
  ]);
  const bounds = [
    [-1, -1, -13],
    [1, 1, -11],
  ];
  expect(byPath(await space(document))).toEqual({
    'Main Light': { world: [0, 0, 0], forward: expect.any(Array) },
    'Main Camera': { world: [0, 0, 0], forward: [0, 0, -1] },
    Arm: { world: [0, 0, -10], bounds, inView: true },
    'Arm/Box': { world: [0, 0, -12], bounds, inView: true },
    'Arm/Spot': { world: [0, 100, -10], inView: false },
    Knight: {
      world: [3, 0, -5],
      bounds: [
        [2.5, 0, -5.25],
        [3.6, 2, -4.6],
      ],
      inView: true,
    },
  });
  // A skinned mesh follows its bones, not its node.
  await batch(
    game,
    document,
    { op: 'set', node: 'Knight/Hips', props: { y: 2 } },
    { op: 'set', node: 'Knight/Body', props: { x: 40 } },
  );
  expect(byPath(await space(document, 'Knight'))['Knight/Body'].bounds).toEqual([
    [2.5, 1, -5.25],
    [3.5, 3, -4.75],
  ]);
  expect(byPath(await space(KNIGHT))['Knight/Hips/Hand']).toEqual({ world: [0.5, 1.25, 0] });
  expect((await game.ok('scene_query.layout', { document })).note).toContain('scene_query space');
  expect(
    (await game.ok('scene_query.layout', { document: 'db://assets/scenes/Menu.scene' })).note,
  ).toBeUndefined();
});

it('says why a mesh is not seen, and takes one beside the view for no problem', async () => {
  const found = await space(
    await sceneWith([
      ...[cube('Seen', [17, 0, -10]), cube('Aside', [0, 12, -10]), cube('Far', [0, 0, -200])],
      ...[
        cube('Behind', [0, 0, 5]),
        cube('Behind too', [0, 0, 9]),
        cube('Near', [0, 0, -0.5], { scale: 0.1 }),
      ],
      cube('Layer', [0, 0, -5], { layer: 'UI_2D' }),
    ]),
  );
  expect(kinds(found)).toEqual([
    'clipped Far 1',
    'behind_camera Behind 2',
    'clipped Near 1',
    'outside_layers Layer 1',
  ]);
  expect(found.nodes.filter(({ inView }) => inView).map(({ path }) => path)).toEqual(['Seen']);
});

it.each([
  [{ fovAxis: 'HORIZONTAL' }, [0, 7, -10]],
  [{ rect: [0, 0, 0.5, 1] }, [12, 0, -10]],
  [{ projection: 'ORTHO', orthoHeight: 2 }, [0, 3, -10]],
])('a camera with %j has a narrower view', async (Camera, position) => {
  expect(kinds(await space(await sceneWith([cube('Box', position)])))).toEqual([]);
  expect(kinds(await space(await sceneWith([cube('Box', position)], Camera)))).toEqual([
    'nothing_in_view Main Camera 1',
  ]);
});

it('finds a scene with no camera, and colliders that miss their meshes', async () => {
  const solid = (name, BoxCollider) => cube(name, [0, 0, -5], { BoxCollider });
  const document = await sceneWith(
    [
      ...[
        solid('Fitted', {}),
        solid('Apart', { center: [0, 4, 0] }),
        solid('Huge', { size: [100, 100, 100] }),
      ],
      solid('Trigger', { center: [0, 4, 0], isTrigger: true }),
    ],
    { enabled: false },
  );
  expect((await space(document)).problems.map(({ node, message }) => [node, message])).toEqual([
    ['/', 'The scene has no active camera.'],
    ['Apart', expect.stringContaining('is 3 away from')],
    ['Huge', expect.stringContaining('is 100 times the size of')],
  ]);
});

it('gives no bounds, and no verdict, for a model that cannot be read', async () => {
  const asset = 'db://assets/Lost.glb';
  await game.ok('asset_edit.import', { asset, base64: (await knightGlb()).toString('base64') });
  const document = await sceneWith([
    { name: 'Group', children: [{ prefab: asset }, cube('Box', [0, 50, -5])] },
  ]);
  writeFileSync(fileOf(game.root, asset), '');
  const found = await space(document);
  expect([found.problems, byPath(found).Group]).toEqual([[], { world: [0, 0, 0], boundsUnknown: true }]);
});
