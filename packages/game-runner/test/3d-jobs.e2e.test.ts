import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { batch, nodeOf } from '@test/documents';
import { copyFolder, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { PNG } from 'pngjs';
import { describe, expect, it, onTestFinished } from 'vitest';

// Whole jobs, through MCP alone. COCOS_MCP_SHOTS names a folder for their screenshots.

/** Saber290101/Test_PA, whose build has 3D physics and animation graphs. */
const GAME = join(process.env.COCOS_MCP_GAMES ?? '', 'Test_PA');
const hasGame = Boolean(process.env.COCOS_MCP_GAMES) && existsSync(GAME);
if (!hasGame) console.warn('Skipped the 3D jobs: COCOS_MCP_GAMES is not set, or has no Test_PA.');

function emptyProject(): string {
  const root = scratchFolder();
  mkdirSync(join(root, 'assets'));
  const project = { name: 'new', uuid: crypto.randomUUID(), creator: { version: '3.8.8' } };
  writeFileSync(join(root, 'package.json'), JSON.stringify(project));
  return root;
}

async function agentOn(root: string, lender: string = GAME) {
  const game = await serve(root, { env: { COCOS_MCP_ENGINE: join(lender, 'build/web-mobile') } });
  onTestFinished(() => game.close());
  /** A slow machine is answered with a job. */
  const ok = async (action, args = {}) => {
    let reply = await game.ok(action, args);
    while (reply.job && reply.status === 'running')
      reply = await game.ok('project_query.job', { job: reply.job });
    return reply;
  };
  return {
    ...game,
    ok,
    create: (name, fields) => ok('asset_edit.create', { asset: `db://assets/${name}`, ...fields }),
    change: async (action, args) =>
      ok(action, { ...args, expectedRevisions: (await ok(action, { ...args, dryRun: true })).revisions }),
    async edit(document, ...ops) {
      const { body, text } = await batch(game, document, ...ops);
      expect(body.verification?.status, text).toBe('verified');
    },
    async play(args) {
      const reply = await ok('game_control.play', args);
      expect(reply.passed, JSON.stringify(reply)).toBe(true);
    },
    /** The places of the pixels that are orange. */
    async oranges(name) {
      const png = Buffer.from((await game.call('game_query.screenshot')).image.data, 'base64');
      if (process.env.COCOS_MCP_SHOTS) writeFileSync(join(process.env.COCOS_MCP_SHOTS, `${name}.png`), png);
      const { data } = PNG.sync.read(png);
      const isOrange = ([red, green, blue]) =>
        red > 150 && green < red * 0.8 && green > red * 0.3 && blue < red * 0.3;
      const places = Array.from({ length: data.length / 4 }, (_, place) => place);
      return new Set(places.filter((place) => isOrange(data.subarray(place * 4, place * 4 + 3))));
    },
  };
}

const PLAYER = `import { _decorator, Collider, Component, Input, input, KeyCode, Label, Node, RigidBody, Vec3 } from 'cc';
const { ccclass, property } = _decorator;

@ccclass('Player')
export class Player extends Component {
  @property(Node) camera: Node = null!;
  @property(Label) label: Label = null!;
  coins = 0;
  private held = new Set<KeyCode>();
  private grounds = 0;

  start() {
    input.on(Input.EventType.KEY_DOWN, ({ keyCode }) => this.held.add(keyCode));
    input.on(Input.EventType.KEY_UP, ({ keyCode }) => this.held.delete(keyCode));
    const collider = this.getComponent(Collider)!;
    collider.on('onCollisionEnter', () => this.grounds++);
    collider.on('onCollisionExit', () => this.grounds--);
    collider.on('onTriggerEnter', ({ otherCollider }) => {
      otherCollider.node.active = false;
      this.label.string = 'Coins: ' + ++this.coins;
    });
  }

  update() {
    const [body, velocity] = [this.getComponent(RigidBody)!, new Vec3()];
    body.getLinearVelocity(velocity);
    velocity.x = this.held.has(KeyCode.ARROW_RIGHT) ? 4 : 0;
    if (this.held.has(KeyCode.SPACE) && this.grounds > 0) velocity.y = 9;
    body.setLinearVelocity(velocity);
    this.camera.setPosition(this.node.position.x + 2, 4, 11);
  }
}`;

const GUARD = `import { _decorator, animation, Component, Input, input } from 'cc';

@_decorator.ccclass('Guard')
export class Guard extends Component {
  start() {
    input.on(Input.EventType.KEY_DOWN, () => this.getComponent(animation.AnimationController)!.setValue('speed', 1));
  }
}`;

describe.runIf(hasGame)('3D jobs', { timeout: 600_000 }, () => {
  it('makes a jumping game from nothing', async () => {
    const [agent, scene] = [await agentOn(emptyProject()), 'db://assets/Jump.scene'];
    for (const document of ['db://assets/About.scene', scene])
      await agent.ok('scene_control.create', { document, template: '3d' });
    const settings = {
      gravity: [0, -20, 0],
      startScene: scene,
      designResolution: { width: 960, height: 540 },
    };
    await agent.change('project_edit.set_settings', { settings });
    for (const [name, mainColor] of Object.entries({ Grass: '#4caf50', Hero: '#ff8000', Gold: '#ffff40' }))
      await agent.create(`${name}.mtl`, { values: { mainColor } });
    await agent.create('Slick.pmtl', { values: { friction: 0 } });
    expect((await agent.create('Player.ts', { content: PLAYER })).diagnostics.status).toBe('clean');

    const painted = (name) => ({ MeshRenderer: { material: `db://assets/${name}.mtl` } });
    const steps = [0, 1, 2].map((place) => ({
      ...{
        name: `Step${place}`,
        template: 'Cube',
        position: [place * 4.5, place * 0.7, 0],
        scale: [3, 0.5, 3],
      },
      components: { ...painted('Grass'), BoxCollider: {} },
    }));
    const coins = [1, 2].map((place) => ({
      ...{
        name: `Coin${place}`,
        template: 'Sphere',
        scale: 0.6,
        x: place * 4.5 + 0.5,
        standOn: `../Step${place}`,
      },
      components: { ...painted('Gold'), SphereCollider: { isTrigger: true } },
    }));
    const Player = { camera: 'Main Camera', label: 'Canvas/Score' };
    const components = {
      ...painted('Hero'),
      RigidBody: { angularFactor: [0, 0, 0] },
      CapsuleCollider: {},
      Player,
    };
    const score = { name: 'Score', template: 'Label', y: 220, string: 'Coins: 0', fontSize: 40 };
    await agent.edit(
      scene,
      {
        op: 'create',
        spec: { name: 'Player', template: 'Capsule', scale: 0.6, standOn: 'Level/Step0', components },
      },
      { op: 'create', spec: { name: 'Level', children: [...steps, ...coins] } },
      { op: 'create', spec: { template: 'Canvas', children: [score] } },
      { op: 'set', node: 'Main Camera', props: { worldPosition: [2, 4, 11], lookAt: [2, 1, 0] } },
    );
    expect((await agent.ok('project_query.check')).problems).toEqual([]);

    // The borrowed engine has no capsules, and says so.
    expect(await agent.ok('build_control.run')).toMatchObject({
      scene: 'Jump',
      errors: ['cannon.js physics does not support CapsuleCollider'],
    });
    const { reasons } = await agent.ok('game_query.explain_collision', {
      node: 'Player',
      other: 'Level/Step0',
    });
    expect(reasons).toEqual([expect.stringContaining('has no CapsuleCollider')]);
    await agent.edit(
      scene,
      { op: 'remove_component', node: 'Player', component: 'CapsuleCollider' },
      {
        op: 'add_component',
        node: 'Player',
        component: 'BoxCollider',
        props: { material: 'db://assets/Slick.pmtl' },
      },
    );
    expect((await agent.ok('build_control.run')).errors).toEqual([]);
    expect((await agent.oranges('jump-start')).size).toBeGreaterThan(1000);

    const [right, jump] = [
      { key: 'ArrowRight', frame: 20, frames: 145 },
      { key: 'Space', frames: 3 },
    ];
    await agent.play({
      ...{ restart: true, frames: 190, inputs: [right, { ...jump, frame: 40 }, { ...jump, frame: 108 }] },
      expect: [
        { watch: 'Canvas/Score:Label.string', equals: 'Coins: 2' },
        { watch: 'Player:position.x', above: 9 },
        { watch: 'Player:position.y', above: 2.2 },
        // Under the default gravity it would rise twice as high.
        { watch: 'Player:position.y', below: 3.8, when: 'always' },
      ],
    });
    await agent.oranges('jump-end');
    await agent.play({
      restart: true,
      frames: 150,
      inputs: [right],
      expect: [{ watch: 'Player:position.y', below: -5 }],
    });
  });

  // The build of sunweihang/Flash has neither the torus nor the material of the templates.
  it.runIf(existsSync(join(GAME, '../Flash')))(
    'animates a new FBX file on a floor of built-in shapes',
    async () => {
      const [flash, scene, asset] = [
        join(GAME, '../Flash'),
        'db://assets/Yard.scene',
        'db://assets/Enemy.fbx',
      ];
      const agent = await agentOn(emptyProject(), flash);
      const base64 = readFileSync(join(flash, 'assets/resources/units/2002/Res/FBX/Enemy02.fbx'), 'base64');
      await agent.ok('asset_edit.import', { asset, base64 });
      await agent.create('Skin.mtl', { values: { mainColor: '#ff8000' } });
      await agent.ok('scene_control.create', { document: scene, template: '3d' });
      await agent.edit(
        scene,
        { op: 'create', spec: { prefab: asset, components: { SkeletalAnimation: { playOnLoad: true } } } },
        { op: 'create', spec: { template: 'Torus', scale: [3, 1, 3] } },
        { op: 'set', node: 'Main Camera', props: { worldPosition: [2, 2, 4], lookAt: [0, 0.8, 0] } },
      );
      const [{ path: node }] = (
        await agent.ok('scene_query.find', { document: scene, component: 'SkinnedMeshRenderer' })
      ).matches;
      await agent.edit(scene, { op: 'set', node, props: { material: 'db://assets/Skin.mtl' } });
      const { errors, unavailable } = await agent.ok('build_control.run', { size: [400, 400] });
      expect(errors).toEqual([]);
      expect(JSON.stringify(unavailable).match(/(same shape|A copy) stands in/g)).toHaveLength(2);
      await agent.ok('game_control.play', { restart: true, frames: 2 });
      const first = await agent.oranges('fbx-first');
      await agent.ok('game_control.play', { frames: 25 });
      expect(
        [...(await agent.oranges('fbx-later'))].filter((place) => !first.has(place)).length,
      ).toBeGreaterThan(300);
    },
  );

  it('gives a real game a ring of props, weapons in hands and a character on a new graph', async () => {
    const root = join(scratchFolder(), 'game');
    copyFolder(GAME, root);
    const [scene, model] = ['db://assets/Game/Scene/Test.scene', 'db://assets/meshes/Stickman.fbx'];
    const agent = await agentOn(root);
    await agent.ok('asset_edit.copy', {
      asset: `${model}/Stickman_Green.material`,
      to: 'db://assets/Guard.mtl',
    });
    await agent.change('asset_edit.configure', {
      asset: 'db://assets/Guard.mtl',
      values: { mainColor: '#ff8000' },
    });
    const clips = { Stride: { take: 'Walk', to: 0.5, wrapMode: 'PingPong' } };
    await agent.change('asset_edit.configure', { asset: model, values: { clips } });
    const states = { Sit: `${model}/Sit.animation`, Stride: `${model}/Stride.animation` };
    const transitions = [{ from: 'Sit', to: 'Stride', when: 'speed > 0.1', duration: 0.1 }];
    await agent.create('Guard.animgraph', {
      values: { variables: { speed: 0 }, layers: [{ states, transitions }] },
    });
    await agent.create('Guard.ts', { content: GUARD });

    const standOn = 'Map/BG';
    const children = [0, 1, 2, 3, 4, 5, 6, 7].map((place) => ({
      ...{ prefab: 'db://assets/meshes/Vehicle_04.fbx', name: `Prop${place}`, scale: 0.6, standOn },
      position: [3.2 * Math.cos((place * Math.PI) / 4), 1, 3.2 * Math.sin((place * Math.PI) / 4)],
      lookAt: { at: 'Guard', front: '+z', upright: true },
    }));
    const armed = (name, x, components) => [
      { op: 'create', spec: { name, prefab: model, scale: 2, position: [x, 0, -1.5], standOn, components } },
      { op: 'set', node: `${name}/Root Socket`, props: { active: false } },
      {
        op: 'create',
        parent: name,
        bone: 'Arm_R',
        spec: { name: 'Sword', template: 'Cube', scale: [0.06, 0.06, 0.9], position: [0.17, 0, 0.35] },
      },
    ];
    await agent.edit(
      scene,
      { op: 'create', spec: { name: 'Ring', position: [1, 0, -1.5], children } },
      ...armed('Guard', 1, { AnimationController: { graph: 'db://assets/Guard.animgraph' }, Guard: {} }),
      ...armed('Walker', -5, {
        SkeletalAnimation: { playOnLoad: true, defaultClip: `${model}/Walk.animation` },
      }),
      { op: 'set', node: 'Guard/Stickman/Stickman_1', props: { material: 'db://assets/Guard.mtl' } },
      {
        op: 'set',
        node: 'Main Camera',
        props: { worldPosition: [-0.5, 10, 12], lookAt: [-0.5, 0, -1.5] },
        components: { Camera: { orthoHeight: 8 } },
      },
    );
    const { nodes } = await agent.ok('scene_query.space', { document: scene, root: 'Ring' });
    expect(nodes.slice(1).map(({ bounds }) => bounds[0][1])).toEqual(Array(8).fill(expect.closeTo(0, 1)));
    expect((await nodeOf(agent, scene, 'Guard')).components.SkeletalAnimation.useBakedAnimation).toBe(false);
    expect((await agent.ok('project_query.check')).errors).toBe(0);

    expect((await agent.ok('build_control.run', { size: [640, 640] })).errors).toEqual([]);
    const hand = 'Guard/Stickman/Stickman_Skel/Root/Hips/Spine/Chest/Shoulder_R/UpperArm_R/Arm_R';
    const watch = [`${hand}/Sword:worldPosition.z`, 'Walker/Arm_R Socket/Sword:worldPosition.z'];
    const swings = async (inputs) => {
      const { trace } = await agent.ok('game_control.play', { frames: 40, inputs, watch });
      return watch
        .map((name) => trace[name].map(([, z]) => z))
        .map((all) => Math.max(...all) - Math.min(...all) > 0.15);
    };
    await agent.ok('game_control.play', { frames: 5 });
    expect(await swings([])).toEqual([false, true]);
    const sitting = await agent.oranges('game-sitting');
    expect(await swings([{ key: 'a' }])).toEqual([true, true]);
    // The skin follows the graph, and not only the bones.
    const striding = [...(await agent.oranges('game-striding'))];
    expect(striding.filter((place) => !sitting.has(place)).length).toBeGreaterThan(300);
  });
});
