import { readFileSync, writeFileSync } from 'node:fs';
import { batch, fileOf, nodeOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { addBitmapFont } from '@test/ui-scenes';
import { describe, expect, it } from 'vitest';

const root = copyFixture();
const agent = inProcess(root);
const FONT = addBitmapFont(root);
const CURVE = {
  mode: 'Curve',
  spline: [
    [0, 0],
    [1, 1],
  ],
};
let count = 0;

async function sceneWith(spec: object, template = '2d') {
  const document = `db://assets/Case${count++}.scene`;
  await agent.ok('scene_control.create', { document, template });
  const parent = template === '2d' ? 'Canvas' : '/';
  const { body } = await batch(agent, document, { op: 'create', parent, spec: { name: 'A', ...spec } });
  expect(body.error).toBeUndefined();
  return { document, warnings: body.warnings };
}

async function warningsOf(document: string, ...sets: [string, object][]) {
  const { body } = await batch(agent, document, ...sets.map(([node, props]) => ({ op: 'set', node, props })));
  expect(body.error).toBeUndefined();
  return body.warnings;
}

async function ignoredIn(under: string) {
  const { problems } = await agent.ok('project_query.check', { under });
  return problems.filter(({ kind }) => kind === 'ignored_value').map(({ message }) => message);
}

const only = (text: string) => [expect.stringContaining(text)];

describe('a write warns of a value that the engine replaces or does not use', () => {
  it('once for all the members of one value', async () => {
    const { warnings } = await sceneWith({ template: 'Label', width: 11, height: 12 });
    expect(warnings).toEqual(only('recomputes width and height of Canvas/A'));
  });

  it.each([
    ['EditBox', 'Canvas/A/TEXT_LABEL', { string: 'x' }, 'through the EditBox on Canvas/A. Set its string.'],
    ['Empty', 'Canvas/Camera', { orthoHeight: 50 }, 'Switch alignCanvasWithScreen off.'],
    ['ToggleContainer', 'Canvas/A/Toggle1', { isChecked: false }, 'set allowSwitchOff.'],
    ['Slider', 'Canvas/A/Handle', { x: 40 }, 'Set its progress.'],
    [
      'Sprite',
      'Canvas/A',
      { fillRange: 0.5 },
      'Sprite.fillRange on Canvas/A has no effect until type is FILLED.',
    ],
    ['Button', 'Canvas/A', { pressedColor: '#ff0000' }, 'until transition is COLOR.'],
    [
      'ParticleSystem',
      'Canvas/A',
      { noiseModule: { strengthX: 4 } },
      'NoiseModule on Canvas/A has no effect until enable is true.',
    ],
    ['Empty', '/', { fog: { fogEnd: 20 } }, 'FogInfo on / has no effect until enabled is true.'],
  ])('%s: %s %j', async (template, node, props, text) => {
    const { document, warnings } = await sceneWith({ template });
    expect(warnings).toBeUndefined();
    expect(await warningsOf(document, [node, props])).toEqual(only(text));
  });

  it('a graph switches off baked skinning, unless that is asked for', async () => {
    const graph = 'db://assets/Hero.animgraph';
    await agent.ok('asset_edit.create', { asset: graph });
    const components = { SkeletalAnimation: {}, AnimationController: { graph } };
    const { document } = await sceneWith({ components }, '3d');
    expect(await ignoredIn(document)).toEqual([]);
    expect((await nodeOf(agent, document, 'A')).components.SkeletalAnimation).toEqual({
      useBakedAnimation: false,
    });
    const baked = await sceneWith(
      { components: { ...components, SkeletalAnimation: { useBakedAnimation: true } } },
      '3d',
    );
    expect(baked.warnings).toContainEqual(expect.stringContaining('moves the bones but not the skin'));
  });

  it('but not when a later op turns the switch', async () => {
    const { document } = await sceneWith({ template: 'Sprite' });
    const sets: [string, object][] = [
      ['Canvas/A', { fillRange: 0.5 }],
      ['Canvas/A', { Sprite: { type: 'FILLED' } }],
    ];
    expect(await warningsOf(document, ...sets)).toBeUndefined();
  });
});

describe('check reports', () => {
  it.each([
    [
      'Only B stays checked',
      { ToggleContainer: {}, children: ['B', 'C'].map((name) => ({ name, template: 'Toggle' })) },
    ],
    ['Its bar never moves', { template: 'ProgressBar', ProgressBar: { mode: 'FILLED' } }],
    ['isBold is not drawn with a bitmap font', { Label: { font: FONT, string: '1', isBold: true } }],
    [
      'cannot emit from Base',
      {
        template: 'ParticleSystem',
        ParticleSystem: { shapeModule: { shapeType: 'Sphere', emitFrom: 'Base' } },
      },
    ],
    [
      'sizeOvertimeModule has a curve',
      { template: 'ParticleSystem', ParticleSystem: { sizeOvertimeModule: { size: CURVE } } },
    ],
  ])('%s', async (text, spec) => {
    const { document, warnings } = await sceneWith(spec);
    expect(warnings).toContainEqual(expect.stringContaining(text));
    expect(await ignoredIn(document)).toEqual(only(text));
  });

  it('a skybox that no camera shows, and shadows that nothing casts, until they are cured', async () => {
    const { document } = await sceneWith({ template: 'Cube' }, '3d');
    await warningsOf(document, [
      '/',
      { skybox: { enabled: true }, shadows: { enabled: true, type: 'ShadowMap' } },
    ]);
    expect(await ignoredIn(document)).toEqual(
      ['no camera shows it', 'no light casts', 'no mesh in the scene'].flatMap(only),
    );
    await warningsOf(
      document,
      ['Main Camera', { clearFlags: 'SKYBOX' }],
      ['Main Light', { shadowEnabled: true }],
      ['A', { shadowCastingMode: 'ON' }],
    );
    expect(await ignoredIn(document)).toEqual([]);
    expect(await warningsOf(document, ['Main Camera', { clearFlags: 'SOLID_COLOR' }])).toEqual(
      only('no camera shows it'),
    );
  });
});

it('clips without the default clip clear it, as the engine would', async () => {
  const [first, second] = ['First', 'Second'].map((name) => `db://assets/${name}.anim`);
  for (const asset of [first, second]) await agent.ok('asset_edit.create', { asset });
  const { document } = await sceneWith({ Animation: { defaultClip: first, clips: [second] } });
  const animation = async () => (await nodeOf(agent, document, 'Canvas/A', true)).components.Animation;
  expect(await animation()).toMatchObject({ clips: [second, first], defaultClip: first });
  await warningsOf(document, ['Canvas/A', { clips: [second] }]);
  expect(await animation()).toMatchObject({ clips: [second], defaultClip: null });
});

it('a Widget saves the length from before its stretch, and a file without one does not collapse the node', async () => {
  const { document } = await sceneWith({ size: [120, 50], Widget: { left: 10, right: 10 } });
  expect(textOf(root, document)).toContain('"_originalWidth": 120');
  const file = fileOf(root, document);
  writeFileSync(file, readFileSync(file, 'utf8').replace('"_originalWidth": 120', '"_originalWidth": 0'));
  await warningsOf(document, ['Canvas/A', { isAlignRight: false }]);
  expect((await nodeOf(agent, document, 'Canvas/A')).components.UITransform.contentSize).toEqual([120, 50]);
});

it("setting a disabled Button back from the manifest leaves its states' looks as they were", async () => {
  const { document } = await sceneWith({ Sprite: {}, Button: { transition: 'COLOR' } });
  const original = textOf(root, document);
  const set = (component, props) => ({ op: 'set', node: 'Canvas/A', component, props });
  const { changes } = (await batch(agent, document, set('Button', { interactable: false }))).body.manifest;
  expect(changes.map(({ property }) => property)).toEqual(['color', 'interactable']);
  await batch(
    agent,
    document,
    ...changes.map((each) => set(each.component, { [each.property]: each.before })),
  );
  expect(textOf(root, document)).toBe(original);
});
