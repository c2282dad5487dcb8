import * as cc from 'cc';
import { Failure } from '../failure';
import { record } from '../logs';
import { isHidden, nextTask } from '../page';
import { currentScene } from './nodes';
import { patch } from './patch';

let releaseLoop: (() => void) | undefined;
let stepping = false;
let loads = 0;
/** True during a stepped frame, whose picture nobody will see. */
let unseen = false;

/** `game.pause()` would tell the game, which may open its pause menu, and a tab that comes to the front undoes it. */
export function hold(held: boolean): void {
  if (held) {
    releaseLoop ??= patch(cc.director, 'tick', (tick) => (seconds) => {
      if (stepping) tick.call(cc.director, seconds);
    });
  } else {
    releaseLoop?.();
    releaseLoop = undefined;
  }
}

function whileStepping(tick: () => void): void {
  stepping = true;
  try {
    tick();
  } finally {
    stepping = false;
  }
}

export function step(seconds: number): boolean {
  const { game, director } = cc;
  // In a hidden tab the pause is the engine's, not the game's.
  if (game.isPaused() && !isHidden()) return false;
  const { frameTime } = game;
  const ran = !director.isPaused();
  // game.step() goes by frameTime, and keeps game.deltaTime in line with it.
  game.frameTime = seconds * 1000;
  unseen = true;
  try {
    whileStepping(() => game.step());
  } finally {
    unseen = false;
    game.frameTime = frameTime;
  }
  return ran;
}

export function draw(): void {
  const { director } = cc;
  const wasPaused = director.isPaused();
  // Physics learns from these flags that a node was moved, and has not seen them yet.
  const restores = [
    patch(cc.Node, 'resetHasChangedFlags', () => () => {}),
    patch(cc.Node, 'clearNodeArray', () => () => {}),
  ];
  director.pause();
  try {
    whileStepping(() => director.tick(0));
  } finally {
    if (!wasPaused) director.resume();
    for (const restore of restores) restore();
  }
}

export function isLoading(): boolean {
  return loads > 0;
}

/** Counts the loads that start from now on. Scenes, bundles and resources all go through `loadAny`. */
function countLoads(): () => void {
  let counting = true;
  loads = 0;
  const restore = patch(cc.assetManager, 'loadAny', (loadAny) => (...parameters: unknown[]) => {
    const last = parameters.length - 1;
    const done = parameters[last];
    if (typeof done === 'function') {
      loads++;
      parameters[last] = (...results: unknown[]): void => {
        if (counting) loads--;
        done(...results);
      };
    }
    Reflect.apply(loadAny, cc.assetManager, parameters);
  });
  return () => {
    counting = false;
    restore();
  };
}

/**
 * On a machine without a GPU painting takes most of a frame's time. The engine still does all its work, and render
 * textures, which a game can read, are always painted.
 */
export function skipPainting(isUnseen: () => boolean): () => void {
  const { canvas } = cc.game;
  const gl = cc.sys.isBrowser && (canvas?.getContext('webgl2') ?? canvas?.getContext('webgl'));
  if (!gl) return () => {};
  let skipped = false;
  const restores = (['clear', 'drawArrays', 'drawElements'] as const).map((name) =>
    patch(gl, name, (paint) => (...parameters: number[]) => {
      if (isUnseen() && !gl.getParameter(gl.FRAMEBUFFER_BINDING)) skipped = true;
      else Reflect.apply(paint, gl, parameters);
    }),
  );
  return () => {
    for (const restore of restores) restore();
    if (skipped) draw();
  };
}

export function beginStepping(): () => void {
  const restores = [countLoads()];
  if (isHidden()) {
    // The loader reports back on an animation frame, and a hidden tab has none.
    restores.push(
      patch(window, 'requestAnimationFrame', (request) => (callback) => {
        if (!isLoading()) return request.call(window, callback);
        void nextTask().then(() => callback(performance.now()));
        return 0;
      }),
    );
  }
  restores.push(skipPainting(() => unseen));
  return () => {
    for (const restore of restores) restore();
  };
}

function sceneUrls(): Map<string, string> {
  const urls = new Map<string, string>();
  cc.assetManager.bundles.forEach((bundle) => {
    const { scenes } = (bundle as unknown as { config: { scenes: cc.AssetManager.Cache<{ uuid: string }> } })
      .config;
    scenes.forEach(({ uuid }, url) => {
      urls.set(url, uuid);
    });
  });
  return urls;
}

export function findScene(wanted: string): string {
  const scenes = sceneUrls();
  const urls = Array.from(scenes.keys());
  const file = wanted.replace(/(\.scene)?$/, '.scene');
  const matches = urls.filter(
    (url) => url === file || url.endsWith(`/${file}`) || scenes.get(url) === wanted,
  );
  if (matches.length === 1) return matches[0] as string;
  if (matches.length > 1) throw new Failure('INVALID_VALUE', `"${wanted}" could be ${matches.join(' or ')}.`);
  throw new Failure(
    'ASSET_NOT_FOUND',
    `No loaded bundle has the scene "${wanted}".`,
    `Name a saved scene that is in the build: ${urls.slice(0, 20).join(', ')}`,
  ).among(wanted, () => urls.map((url) => url.replace(/^.*\/|\.scene$/g, '')));
}

/** The physics worlds outlive a scene, and what they remember of the last one would change the next. */
function resetPhysics(): void {
  const system2d = cc.PhysicsSystem2D?.instance;
  system2d?.resetAccumulator();
  cc.PhysicsSystem?.instance?.resetAccumulator();
  // Box2D orders contacts by the ids of tree nodes, which it reuses in the order that they were freed.
  const tree = system2d?.physicsWorld.impl?.m_contactManager?.m_broadPhase?.m_tree;
  if (tree) tree.m_freeList = null;
}

/** A frame delivers its input before it starts new components, which would miss a key at frame 0. */
function startComponents(): void {
  try {
    (cc.director as unknown as { _compScheduler: { startPhase(): void } })._compScheduler.startPhase();
  } catch (error) {
    record('uncaught', [error]);
  }
}

export function restart(scene: string | undefined, beforeStart: () => void): Promise<void> {
  const { director } = cc;
  const url = findScene(scene ?? currentScene().uuid);
  const bundle = cc.assetManager.bundles.find((loaded) => Boolean(loaded.getSceneInfo(url)));
  return new Promise<cc.SceneAsset>((resolve, reject) => {
    bundle?.loadScene(url, (error, asset) => (error ? reject(error) : resolve(asset)));
  }).then((asset) => {
    director.resume();
    director.emit(cc.Director.EVENT_BEFORE_SCENE_LOADING, url);
    director.runSceneImmediate(asset, () => {
      resetPhysics();
      beforeStart();
    });
    startComponents();
  });
}
