// Loaded once the engine is, and before it starts.
import * as cc from 'cc';
import type { PageOptions, PageState } from '../../hosted-script';
import { findScene, skipPainting } from '../cocos/loop';
import { patch } from '../cocos/patch';
import type { Engine } from '../engine';
import { nextTask } from '../page';

export { cocosEngine } from '../cocos/adapter';

interface DependUtil {
  parse(uuid: string, data: unknown): { deps: string[] };
}

export const ENGINE_CLASS = /^(cc|sp|dragonBones)\./;

let isInitialising = false;

/** Whether the page has told the engine to start. */
export function hasBegun(): boolean {
  return isInitialising;
}

export function engineState(): Pick<PageState, 'scene' | 'engine'> {
  const scene = cc.director.getScene();
  return { scene: scene ? { name: scene.name, uuid: scene.uuid } : undefined, engine: cc.VERSION };
}

/** Nobody watches our own browser, so it paints only for a screenshot. */
export function paintingOnDemand(engine: Engine): Engine {
  let isDrawing = false;
  cc.game.onPostInfrastructureInitDelegate.add(() => void skipPainting(() => !isDrawing));
  return {
    ...engine,
    draw() {
      isDrawing = true;
      try {
        engine.draw?.();
      } finally {
        isDrawing = false;
      }
    },
  };
}

/** Calls back between the engine's own start and the project's. */
export function beforeScripts(callback: () => void): void {
  cc.game.onPreProjectInitDelegate.add(callback);
}

/** As in Creator's preview, a missing asset is reported at once and the rest still loads. */
function loadWithoutRetries(): void {
  const { assetManager } = cc;
  Object.assign(assetManager, { force: true });
  // A replay loads while its clock stands still, so a limit for each frame would never lift.
  const limits = { maxRetryCount: 0, maxConcurrency: 256, maxRequestsPerFrame: Number.POSITIVE_INFINITY };
  for (const limited of [assetManager.downloader, ...Object.values(assetManager.presets)])
    Object.assign(limited, limits);
}

/** A built engine can load a document in the editor's format, but not list what to preload for it. */
function preloadEditorFormat(): void {
  patch(cc.assetManager.dependUtil as unknown as DependUtil, 'parse', (parse) => (uuid, data) => {
    if (!Array.isArray(data) || !data[0]?.__type__) return parse.call(cc.assetManager.dependUtil, uuid, data);
    const deps = new Set<string>();
    JSON.stringify(data, (key, value) => (key === '__uuid__' ? void deps.add(value) : value));
    return { deps: [...deps] };
  });
}

/** A component whose class is missing loads as null. A scene survives that, but an instance of a prefab does not. */
function dropMissingComponents(): void {
  patch(cc.Prefab.prototype, 'onLoaded', (onLoaded) => {
    return function (this: cc.Prefab): void {
      this.data?.walk((node: { _components: unknown[] }) => {
        node._components = node._components.filter(Boolean);
      });
      onLoaded.call(this);
    };
  });
}

/** A scene can be in a bundle that the game would load only later. */
async function loadBundleOf(scene: string): Promise<void> {
  const isKnown = (): boolean => {
    try {
      return Boolean(findScene(scene));
    } catch {
      return false;
    }
  };
  for (const name of cc.settings.querySettings<string[]>('assets', 'projectBundles') ?? []) {
    if (!isKnown()) await new Promise((resolve) => cc.assetManager.loadBundle(name, resolve));
  }
}

/** Takes the start of the first scene over from the engine, which would not tell of a failure. */
export async function startGame(
  engine: Engine,
  options: PageOptions,
  lacking: PageState['lacking'],
): Promise<void> {
  const { game, director, settings } = cc;
  let first = options.scene;
  game.onPostBaseInitDelegate.add(() => {
    settings.overrideSettings('splashScreen', 'totalTime', 0);
    if (options.startsItself) return;
    first ??= settings.querySettings<string>('launch', 'launchScene') ?? undefined;
    settings.overrideSettings('launch', 'launchScene', '');
  });
  game.onPostInfrastructureInitDelegate.add(loadWithoutRetries);
  preloadEditorFormat();
  dropMissingComponents();
  patch(cc.cclegacy.deserialize, 'reportMissingClass', (report) => (id: string) => {
    if (ENGINE_CLASS.test(id)) lacking.push([id]);
    report(id);
  });
  const once = (event: string): Promise<unknown> => new Promise((resolve) => director.once(event, resolve));
  const launched = once(cc.Director.EVENT_AFTER_SCENE_LAUNCH);
  await new Promise((resolve, reject) => {
    patch(game, 'init', (init) => (config) => {
      isInitialising = true;
      const initialised = init.call(game, config);
      initialised.then(resolve, reject);
      return initialised;
    });
  });
  if (options.startsItself) await launched;
  else if (first) await loadBundleOf(first);
  if (options.replay) return;
  if (!options.startsItself) await engine.restart?.(first, () => {});
  // Not the frame's end, which an exception in it would skip.
  await once(cc.Director.EVENT_BEGIN_FRAME);
  await nextTask();
}
