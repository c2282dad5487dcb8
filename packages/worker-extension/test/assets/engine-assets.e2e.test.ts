import { writeFileSync } from 'node:fs';
import type { NodeEngine } from '@test/engine';
import { engines } from '@test/engine-recorded';
import { serve } from '@test/serve';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { change, pathIn, type Session, textIn, url } from './hosts';

const MENU = url('scenes/Menu.scene');
const tracks = [
  {
    node: 'Title',
    property: 'position',
    keys: [
      [0, [0, 0]],
      [1, [100, 40], 'quadIn'],
      [2, [200, 40]],
    ],
  },
  {
    node: 'Title',
    property: 'rotation',
    keys: [
      [0, [0, 0, 0], 'constant'],
      [1, [0, 0, 90]],
    ],
  },
  {
    node: 'Title',
    component: 'Label',
    property: 'color',
    keys: [
      [0, '#000000'],
      [1, '#c86400'],
    ],
  },
  {
    node: 'Title',
    component: 'Label',
    property: 'string',
    keys: [
      [0, 'one'],
      [1, 'two'],
    ],
  },
  {
    node: 'Coin',
    component: 'Sprite',
    property: 'spriteFrame',
    keys: [
      [0, url('textures/coin.png')],
      [1, url('art/new.png')],
    ],
  },
  {
    node: 'Buttons',
    component: 'Layout',
    property: 'spacingY',
    keys: [
      [0, 0],
      [1, 30],
    ],
  },
  {
    node: 'Tip',
    property: 'active',
    keys: [
      [0, true],
      [1, false],
    ],
  },
  {
    node: 'Background',
    component: 'UITransform',
    property: 'anchorPoint',
    keys: [
      [0, [0, 0]],
      [1, [1, 1]],
    ],
  },
  {
    node: 'Mascot',
    property: 'scale',
    keys: [
      [0, [null, 1, null]],
      [1, [null, 3, null]],
    ],
  },
];

describe.each(engines('assets load in the engine'))('written assets in %s', (_, { startEngine }) => {
  let game: Session;
  let engine: NodeEngine;
  const create = (name: string, values: object) => game.ok('asset_edit.create', { asset: url(name), values });
  const configure = (name: string, values: object) =>
    change(game, 'asset_edit.configure', { asset: url(name), values });
  const load = async (name: string) => {
    const { asset, errors, warnings } = await engine.load(url(name));
    expect([...errors, ...warnings]).toEqual([]);
    return asset;
  };
  beforeAll(async () => {
    game = await serve();
    await game.ok('asset_edit.import', {
      asset: url('art/new.png'),
      source: 'assets/textures/player.png',
      values: { borderLeft: 5 },
    });
  });
  beforeEach(async () => {
    engine = await startEngine(game.root);
  });
  afterEach(() => engine.close());
  afterAll(() => game.close());

  it('loads an imported image, trimmed and sliced', async () => {
    const { rect, originalSize, insetLeft } = await load('art/new.png/spriteFrame');
    expect([rect.width, rect.height, originalSize.width, insetLeft]).toEqual([56, 58, 96, 5]);
  });

  it('loads a material with its values and the define that its texture needs', async () => {
    await create('Glass.mtl', {
      effect: 'unlit',
      mainColor: '#ff880080',
      mainTexture: url('textures/grass.png'),
    });
    await configure('Glass.mtl', { tilingOffset: [2, 2, 0, 0] });
    const material = await load('Glass.mtl');
    const { r, g, b, a } = material.getProperty('mainColor');
    expect([material.effectName, r, g, b, a]).toEqual([expect.stringContaining('unlit'), 255, 136, 0, 128]);
    expect(material.getProperty('tilingOffset').x).toBe(2);
    expect(material.getProperty('mainTexture').width).toBeGreaterThan(1);
    expect(material.passes[0].defines.USE_TEXTURE).toBe(true);
    await configure('Glass.mtl', { technique: 'transparent' });
    expect(JSON.parse(textIn(game, 'Glass.mtl'))._techIdx).toBe(1);
    // Creator's Inspector stores the index as text.
    writeFileSync(
      pathIn(game, 'Glass.mtl'),
      textIn(game, 'Glass.mtl').replace('"_techIdx": 1', '"_techIdx": "1"'),
    );
    expect((await configure('Glass.mtl', { colorScale: [2, 2, 2] })).manifest.changes).toHaveLength(1);
    await create('Metal.mtl', { metallic: 0.75 });
    expect((await load('Metal.mtl')).getProperty('metallic')).toBe(0.75);
  });

  it("loads a material's blend, cull and depth states, and drops one that is null", async () => {
    const states = {
      cullMode: 'FRONT',
      depthWrite: false,
      depthFunc: 'ALWAYS',
      blend: true,
      blendDst: 'ONE',
    };
    await create('Glow.mtl', { effect: 'unlit', states: { ...states, depthTest: false } });
    await configure('Glow.mtl', { states: { depthTest: null, blendEq: 'MAX', priority: 140 } });
    const [pass] = (await load('Glow.mtl')).passes;
    const { CullMode, ComparisonFunc, BlendFactor, BlendOp } = engine.cc.gfx;
    const { depthTest, depthWrite, depthFunc } = pass.depthStencilState;
    const { blend, blendDst, blendEq } = pass.blendState.targets[0];
    expect([pass.priority, pass.rasterizerState.cullMode]).toEqual([140, CullMode.FRONT]);
    expect([depthTest, depthWrite, depthFunc]).toEqual([true, false, ComparisonFunc.ALWAYS]);
    expect([blend, blendDst, blendEq]).toEqual([true, BlendFactor.ONE, BlendOp.MAX]);
    const { values } = await game.ok('asset_query.info', { asset: url('Glow.mtl') });
    expect(values.states).toEqual({ ...states, blendEq: 'MAX', priority: 140 });
  });

  it('loads a physics material', async () => {
    await create('Rubber.pmtl', { restitution: 0.9 });
    await configure('Rubber.pmtl', { friction: 0.25 });
    const { friction, restitution } = await load('Rubber.pmtl');
    expect([friction, restitution]).toEqual([0.25, 0.9]);
  });

  it('plays a clip with every kind of track, and fires its event', async () => {
    await create('Intro.anim', {
      tracks: [...tracks.slice(0, 4), { property: 'scale', keys: [[0, [9, 9]]] }],
    });
    const events = [{ time: 0.25, func: 'cue', params: ['go', 2] }];
    await configure('Intro.anim', {
      tracks: [...tracks.slice(4), { property: 'scale', keys: [] }],
      wrapMode: 'Loop',
      events,
    });
    const { values } = await game.ok('asset_query.info', { asset: url('Intro.anim') });
    expect((await configure('Intro.anim', values)).status).toBe('unchanged');
    const Animation = { clips: [url('Intro.anim')], defaultClip: url('Intro.anim') };
    await change(game, 'scene_edit.apply', {
      document: MENU,
      node: 'Canvas',
      spec: { components: { Animation } },
    });

    const { root, errors } = await engine.run(MENU);
    const canvas = root.getChildByName('Canvas');
    const part = (node: string, type: string) => canvas.getChildByName(node).getComponent(type);
    const title = canvas.getChildByName('Title');
    const animation = canvas.getComponent('cc.Animation');
    const cues: unknown[] = [];
    canvas.getComponent('Menu').cue = (...args: unknown[]) => cues.push(args);
    const mascotWidth = canvas.getChildByName('Mascot').scale.x;
    animation.play();
    engine.step(30);
    expect(cues).toEqual([['go', 2]]);
    const state = animation.getState('Intro');
    const at = (time: number) => {
      state.setTime(time);
      state.sample();
      return [
        title.position.x,
        title.eulerAngles.z,
        part('Title', 'cc.Label').color.r,
        part('Title', 'cc.Label').string,
        part('Coin', 'cc.Sprite').spriteFrame.insetLeft,
        part('Buttons', 'cc.Layout').spacingY,
        canvas.getChildByName('Tip').active,
        part('Background', 'cc.UITransform').anchorX,
      ];
    };
    expect(at(0.5)).toEqual([50, 0, 100, 'one', 0, 15, true, 0.5]);
    expect(at(1.5)).toEqual([125, 90, 200, 'two', 5, 30, false, 1]);
    const { x, y } = canvas.getChildByName('Mascot').scale;
    expect([x, y]).toEqual([mascotWidth, 3]);
    expect([state.duration, state.wrapMode, canvas.scale.x]).toEqual([2, 2, 1]);
    expect([...errors, ...engine.report().errors]).toEqual([]);
  });
});
