// Draws a scene or prefab as it starts, with none of the project's scripts.

import type { Still } from '@cocos-mcp/contract';
import * as cc from 'cc';
import { patch } from '../cocos/patch';
import type { Engine } from '../engine';
import { canvasOf, nextTask } from '../page';
import { ENGINE_CLASS } from './start';

/** Nested Layouts settle one level a frame. No time passes in these frames. */
const FRAMES = 8;
/** An emitter has nothing to show until it has run. */
const PARTICLE_FRAMES = 30;
const BACKDROP = [60, 64, 72, 255] as const;

/** By name, as this engine may have been built without the class. */
function all<Found extends cc.Component>(node: cc.Node, name: string): Found[] {
  return cc.js.getClassByName(name) ? (node.getComponentsInChildren(name) as Found[]) : [];
}

/** A script that extends Sprite still draws. */
function registerStandIns(standIns: Still['standIns']): void {
  // The scripts' data classes are left out on purpose.
  patch(cc.cclegacy.deserialize, 'reportMissingClass', (report) => (id: string) => {
    if (ENGINE_CLASS.test(id)) report(id);
  });
  for (const [id, name] of Object.entries(standIns)) {
    const base = (cc.js.getClassByName(name) ?? cc.Component) as typeof cc.Component;
    cc._decorator.ccclass(id)(class extends base {});
  }
}

function addNode<Added extends cc.Component>(parent: cc.Node, type: new () => Added): Added {
  const node = new cc.Node();
  node.parent = parent;
  return node.addComponent(type);
}

function addCamera(parent: cc.Node): cc.Camera {
  const { ALL, PROFILER } = cc.Layers.Enum;
  const camera = addNode(parent, cc.Camera);
  return Object.assign(camera, { clearColor: new cc.Color(...BACKDROP), visibility: ALL & ~PROFILER });
}

/** As a game would show it: under a Canvas that fills the screen, or in daylight. */
function sceneAround(root: cc.Node, { aside, screen }: Still): cc.Scene {
  const scene = new cc.Scene('');
  const hasView = all(root, 'cc.Canvas').length > 0 && all(root, 'cc.Camera').length > 0;
  if (aside && cc.DirectionalLight) addNode(scene, cc.DirectionalLight).node.setRotationFromEuler(-50, 20, 0);
  if (aside || hasView) {
    root.parent = scene;
    return scene;
  }
  const canvas = addNode(scene, cc.Canvas);
  canvas.node.getComponent(cc.UITransform)?.setContentSize(...screen);
  canvas.node.setPosition(screen[0] / 2, screen[1] / 2);
  const camera = addCamera(canvas.node);
  camera.node.setPosition(0, 0, 1000);
  canvas.cameraComponent = Object.assign(camera, { projection: cc.Camera.ProjectionType.ORTHO, far: 2000 });
  root.parent = canvas.node;
  return scene;
}

/** The masks above it still clip it. */
function hideAllBut(scene: cc.Scene, shown: cc.Node): void {
  for (const renderer of all(scene, 'cc.Renderer'))
    if (!renderer.node.isChildOf(shown) && !renderer.getComponent('cc.Mask')) renderer.enabled = false;
}

/** Frames the models, or else the nodes, from above and in front. */
function lookFromAside(scene: cc.Scene, shown: cc.Node, aspect: number): void {
  const corners: cc.Vec3[] = [];
  for (const { model, enabledInHierarchy } of all<cc.MeshRenderer>(shown, 'cc.MeshRenderer')) {
    const [min, max] = [new cc.Vec3(), new cc.Vec3()];
    model?.worldBounds?.getBoundary(min, max);
    if (model?.worldBounds && enabledInHierarchy) corners.push(min, max);
  }
  const room = corners.length > 0 ? 0 : 3;
  if (room) shown.walk((node) => void corners.push(node.worldPosition));
  const low = corners.reduce((a, b) => cc.Vec3.min(new cc.Vec3(), a, b));
  const high = corners.reduce((a, b) => cc.Vec3.max(new cc.Vec3(), a, b));
  const [middle, radius] = [low.clone().lerp(high, 0.5), cc.Vec3.distance(low, high) / 2 + room || 1];
  for (const other of all(scene, 'cc.Camera')) other.enabled = false;
  const camera = addCamera(scene);
  const halfView = Math.atan(Math.tan(cc.toRadian(camera.fov / 2)) * Math.min(1, aspect));
  const distance = radius / Math.sin(halfView);
  Object.assign(camera, { near: (distance - radius) / 2, far: (distance + radius) * 2 });
  camera.node.worldPosition = new cc.Vec3(1, 1, 2).normalize().multiplyScalar(distance).add(middle);
  camera.node.lookAt(middle);
}

/** Puts `shows` in the middle of the window, with `share` of its height. */
function zoomIn(scene: cc.Scene, { screen, shows }: Still, share: number): void {
  const [x, y, width, height] = shows;
  for (const camera of all<cc.Camera>(scene, 'cc.Camera')) {
    if (camera.targetTexture) continue;
    const isFlat = camera.projection === cc.Camera.ProjectionType.ORTHO;
    camera.enabled &&= isFlat;
    const unit = (2 * camera.orthoHeight) / screen[1];
    const offset = new cc.Vec3(x + (width - screen[0]) / 2, y + (height - screen[1]) / 2, 0);
    camera.node.translate(offset.multiplyScalar(unit));
    camera.orthoHeight = (height * unit) / 2 / share;
  }
}

function runEmitters(scene: cc.Scene, engine: Engine): void {
  type Emitter = Partial<Record<'update' | 'lateUpdate', (seconds: number) => void>>;
  const emitters = ['cc.ParticleSystem', 'cc.ParticleSystem2D']
    .flatMap((name) => all(scene, name))
    .filter(({ enabledInHierarchy }) => enabledInHierarchy) as unknown as Emitter[];
  for (let frame = 0; frame < PARTICLE_FRAMES; frame++)
    for (const emitter of emitters) (emitter.update ?? emitter.lateUpdate)?.call(emitter, 1 / 60);
  engine.step(0);
}

export async function drawStill(engine: Engine, still: Still): Promise<string> {
  const { root: path, screen, shows, size, aside } = still;
  registerStandIns(still.standIns);
  const asset = await new Promise<cc.Asset>((resolve, reject) =>
    cc.assetManager.loadAny(still.uuid, (error, loaded) => (error ? reject(error) : resolve(loaded))),
  );
  const root =
    asset instanceof cc.Prefab ? cc.instantiate(asset) : ((asset as cc.SceneAsset).scene as cc.Node);
  const scene = root instanceof cc.Scene ? root : sceneAround(root, still);
  let shown = root;
  // The instances are expanded by then, and no component has added children of its own.
  cc.director.runSceneImmediate(scene, () => {
    for (const index of path ?? []) shown = shown.children[index] ?? shown;
    for (let step: cc.Node | null = shown; step && step !== scene; step = step.parent) step.active = true;
  });
  for (let frame = 0; frame < FRAMES; frame++) {
    engine.step(0);
    await nextTask();
  }
  const canvas = canvasOf(engine, 'a picture');
  if (path) hideAllBut(scene, shown);
  if (aside) lookFromAside(scene, shown, canvas.width / canvas.height);
  else if (String(shows) !== String([0, 0, ...screen])) zoomIn(scene, still, size[1] / canvas.height);
  runEmitters(scene, engine);
  const copy = Object.assign(document.createElement('canvas'), { width: size[0], height: size[1] });
  engine.draw?.();
  copy.getContext('2d')?.drawImage(canvas, (size[0] - canvas.width) >> 1, (size[1] - canvas.height) >> 1);
  return copy.toDataURL('image/png').replace(/^[^,]*,/, '');
}
