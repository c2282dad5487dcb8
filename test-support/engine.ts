// The real Cocos engine as a judge of the files we write. COCOS_ENGINE names a folder that holds:
//   cc.js                the web engine with development checks, as a script that sets `ccModule` and `cc`
//   window.cjs           `createWindow(html, width, height)`, a DOM for it in Node
//   internal/            the engine's built-in assets, with their metas
//   effects/<uuid>.json  its compiled effects
//   builtin-assets.json  the uuids to load at start-up
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { format } from 'node:util';
import { EngineLibrary, type Untyped } from './engine-library';
import { compileGame, type EngineEnv } from './engine-scripts';

export type { Untyped };

export const engineDir = process.env.COCOS_ENGINE ?? '';

/** For `describe.runIf(hasEngine('what'))`. Says so when the tests are skipped. */
export function hasEngine(what: string): boolean {
  if (!engineDir) console.warn(`Skipped ${what}: COCOS_ENGINE is not set.`);
  return engineDir !== '';
}

export const GAME_MARKUP =
  '<div id="GameDiv"><div id="Cocos3dGameContainer"><canvas id="GameCanvas" tabindex="99"></canvas></div></div>';

export interface EngineOptions {
  /** Window size in pixels; the design resolution by default. */
  size?: [number, number];
  env?: EngineEnv;
}

export interface EngineReport {
  errors: string[];
  warnings: string[];
  /** Urls of assets that exist but that only Creator can import. They load as missing, and are not errors. */
  notImported: string[];
}

export interface NodeEngine {
  /** What scripts import from `cc`. */
  cc: Untyped;
  window: Untyped;
  /** Loads any asset by url or uuid, from the files as they are now. */
  load(asset: string): Promise<EngineReport & { asset: Untyped }>;
  /** Expands a scene or prefab without activating it. `root` is the scene, or the prefab's root node. */
  expand(document: string): Promise<EngineReport & { root: Untyped }>;
  /** Runs a scene for a few frames. A prefab runs in an empty scene, under a Canvas that fills the screen. */
  run(document: string, frames?: number): Promise<EngineReport & { root: Untyped }>;
  step(frames?: number): void;
  resize(width: number, height: number): void;
  /** What was logged since the last report. */
  report(): EngineReport;
  /** Calls a function that sums up engine objects as plain data. A recording then holds only the sum. */
  ask<Values extends unknown[], Answer>(question: (...values: Values) => Answer, ...values: Values): Answer;
  close(): void;
}

/** Images keep their place but not their pixels, and fonts are the default one: nothing is drawn in Node. */
function downloadFromLibrary(cc: Untyped, window: Untyped, library: EngineLibrary): void {
  type Done = (error: unknown, content?: unknown) => void;
  type Download = (url: string, options: unknown, done: Done) => void;
  const download =
    (convert: (body: string | Buffer) => unknown): Download =>
    (url, _options, done) => {
      let content: unknown;
      try {
        const body = library.serve(url);
        if (body === undefined) throw new Error(`Cannot download ${url}`);
        content = convert(body);
      } catch (error) {
        return done(error);
      }
      done(null, content);
    };
  const json = download((body) => window.JSON.parse(body));
  const image = download(() => ({
    width: 4096,
    height: 4096,
    _data: new window.Uint8Array(4),
    _compressed: false,
    format: 35,
  }));
  const { downloader, parser } = cc.assetManager;
  const keep = (file: unknown, _options: unknown, done: Done): void => done(null, file);
  for (const extension of ['.png', '.jpg', '.jpeg', '.bmp', '.webp']) {
    downloader.register(extension, image);
    parser.register(extension, keep);
  }
  downloader.register({
    '.json': json,
    '.ttf': download(() => 'Arial'),
    bundle: (name: string, options: unknown, done: Done) => json(`assets/${name}/config.json`, options, done),
  });
  for (const extension of ['.mp3', '.ogg', '.wav', '.m4a'])
    downloader.register(
      extension,
      download(() => ({ duration: 1 })),
    );
}

/** A prefab that brings a Canvas and a camera needs no other. */
function sceneAround(cc: Untyped, root: Untyped): Untyped {
  const scene = new cc.Scene('Holder');
  if (
    root.getComponentInChildren(cc.Camera) &&
    (root.getComponent(cc.Canvas) ?? root.getComponentInChildren(cc.Canvas))
  ) {
    root.parent = scene;
    return scene;
  }
  const canvas = new cc.Node('Canvas');
  canvas.parent = scene;
  canvas.addComponent(cc.Canvas);
  const edges = { isAlignLeft: true, isAlignRight: true, isAlignTop: true, isAlignBottom: true };
  Object.assign(canvas.addComponent(cc.Widget), edges, { left: 0, right: 0, top: 0, bottom: 0 });
  root.parent = canvas;
  return scene;
}

/** Starts an engine of its own for a project. Scripts are compiled once, here. */
export async function startEngine(projectDir: string, options: EngineOptions = {}): Promise<NodeEngine> {
  const library = new EngineLibrary(engineDir, projectDir);
  const settings = library.settings();
  const { width, height } = settings.screen.designResolution;
  const { createWindow } = createRequire(import.meta.url)(join(engineDir, 'window.cjs'));
  const window = createWindow(GAME_MARKUP, ...(options.size ?? [width, height]));
  const errors: string[] = [];
  const warnings: string[] = [];
  window.console.error = (...parts: unknown[]) => errors.push(format(...parts));
  window.console.warn = (...parts: unknown[]) => warnings.push(format(...parts));
  window.addEventListener('error', (event: Untyped) =>
    errors.push(String(event.error?.stack ?? event.message)),
  );
  window.eval(readFileSync(join(engineDir, 'cc.js'), 'utf8'));
  window.eval(await compileGame(library, options.env));
  const cc = window.ccModule;
  downloadFromLibrary(cc, window, library);
  await window.bootEngine(settings);
  // Each load makes new copies under the same uuids, which releasing the old ones would destroy.
  cc.assetManager._releaseManager.tryRelease = () => {};
  const builtIn = new Set(Object.keys(cc.assetManager.assets.map));

  const report = (): EngineReport => {
    const skipped = [...library.notImported];
    library.notImported.clear();
    return {
      errors: errors.splice(0).filter((line) => !skipped.some(([uuid]) => line.includes(uuid))),
      warnings: warnings.splice(0),
      notImported: skipped.map(([, url]) => url),
    };
  };
  const step = (frames: number = 1): void => {
    for (let frame = 0; frame < frames; frame++) cc.director.tick(1 / 60);
  };
  const loadFresh = (asset: string): Promise<Untyped> => {
    library.rescan();
    for (const uuid of Object.keys(cc.assetManager.assets.map)) {
      if (builtIn.has(uuid)) continue;
      cc.assetManager.assets.remove(uuid);
      cc.assetManager.dependUtil.remove(uuid);
    }
    const { uuid } = library.find(asset);
    // A scene is not among the cached assets, but the list of what it needs is kept.
    cc.assetManager.dependUtil.remove(uuid);
    return new Promise((resolve, reject) => {
      cc.assetManager.loadAny(uuid, (error: unknown, loaded: unknown) =>
        error ? reject(error) : resolve(loaded),
      );
    });
  };
  const rootOf = async (document: string): Promise<Untyped> => {
    const asset = await loadFresh(document);
    if (!asset.scene) return cc.instantiate(asset);
    asset.scene._load();
    return asset.scene;
  };
  return {
    cc,
    window,
    report,
    step,
    load: async (asset) => ({ asset: await loadFresh(asset), ...report() }),
    expand: async (document) => ({ root: await rootOf(document), ...report() }),
    async run(document, frames = 3) {
      const root = await rootOf(document);
      cc.director.runSceneImmediate(root instanceof cc.Scene ? root : sceneAround(cc, root));
      step(frames);
      return { root, ...report() };
    },
    resize(innerWidth, innerHeight) {
      Object.assign(window, { innerWidth, innerHeight }).dispatchEvent(new window.Event('resize'));
    },
    ask: (question, ...values) => question(...values),
    close: () => window.close(),
  };
}
