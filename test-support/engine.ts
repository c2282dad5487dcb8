// The real Cocos engine in Node, as a judge of the files we write. It reads them with its own deserialiser.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { format } from 'node:util';
import { attempt, classIdOfUuid, importAsset, ModelError, Project } from '@cocos-mcp/project-model';
import { isImage, isScript } from '@cocos-mcp/project-model/kinds';
import { engineDir, pageCode } from './engine-build';
import { plainSite } from './engine-plain-site';

// biome-ignore lint/suspicious/noExplicitAny: engine objects have no typings here
export type Untyped = any;

/** For `describe.runIf(hasEngine('what'))`. Says so when the tests are skipped. */
export function hasEngine(what: string): boolean {
  if (!engineDir) console.warn(`Skipped ${what}: COCOS_ENGINE is not set.`);
  return engineDir !== '';
}

const GAME_MARKUP =
  '<div id="GameDiv"><div id="Cocos3dGameContainer"><canvas id="GameCanvas" tabindex="99"></canvas></div></div>';

export interface EngineOptions {
  /** Window size in pixels; the design resolution by default. */
  size?: [number, number];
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
function downloadFrom(read: (url: string) => string | Buffer | undefined, window: Untyped): void {
  type Done = (error: unknown, content?: unknown) => void;
  type Download = (url: string, options: unknown, done: Done) => void;
  const download =
    (parse: (text: string) => unknown): Download =>
    (url, _options, done) => {
      const body = read(url);
      if (body) done(null, parse(String(body)));
      else done(new Error(`Cannot download ${url}`));
    };
  const json = download(window.JSON.parse);
  const always =
    (content: unknown): Download =>
    (_url, _options, done) =>
      done(null, content);
  const pixels = {
    width: 4096,
    height: 4096,
    _data: new window.Uint8Array(4),
    _compressed: false,
    format: 35,
  };
  const { downloader, parser } = window.ccModule.assetManager;
  const keep = (file: unknown, _options: unknown, done: Done): void => done(null, file);
  for (const extension of ['.png', '.jpg', '.jpeg', '.bmp', '.webp']) {
    downloader.register(extension, always(pixels));
    parser.register(extension, keep);
  }
  for (const extension of ['.mp3', '.ogg', '.wav', '.m4a'])
    downloader.register(extension, always({ duration: 1 }));
  downloader.register({
    '.json': json,
    '.plist': download(String),
    '.ttf': always('Arial'),
    bundle(name: string, options: unknown, done: Done) {
      window.eval(String(read(`assets/${name}/index.js`)));
      json(`assets/${name}/config.json`, options, (error, config) =>
        done(error, config && Object.assign(config, { base: `assets/${name}/` })),
      );
    },
  });
}

/** As in the editor, a missing asset is reported at once, and an unknown class loads as a MissingScript. */
function loadLeniently({ assetManager, MissingScript }: Untyped, { assets, files }: Project): void {
  assetManager.force = true;
  for (const limited of [assetManager.downloader, ...Object.values<object>(assetManager.presets)])
    Object.assign(limited, { maxRetryCount: 0, maxConcurrency: 1024, maxRequestsPerFrame: 1024 });
  // The corpus keeps only the metas of scripts, so their classes are no error.
  const withoutSource = assets
    .all()
    .filter(({ url, path = '' }) => isScript(url) && !files.info(path)?.size)
    .map(({ uuid }) => classIdOfUuid(uuid));
  const findOrReport = MissingScript.safeFindClass;
  MissingScript.safeFindClass = (id: string) =>
    (withoutSource.includes(id) ? undefined : findOrReport(id)) ?? MissingScript;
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
  const project = new Project(projectDir);
  let site = plainSite(project);
  const read = (url: string): string | Buffer | undefined => {
    const asset = project.assets.byUuid(/import\/..\/([^.]+)/.exec(url)?.[1] ?? '');
    // The engine judges what we wrote, and an import would give a prefab's root the name of its file.
    if (asset?.path?.endsWith('.prefab')) return new TextDecoder().decode(project.files.bytes(asset.path));
    // The runner refuses an image or a font whose file is empty, as the corpus's are.
    const own =
      asset && (isImage(asset) || asset.type === 'cc.TTFFont') && attempt(() => importAsset(project, asset));
    return own && !(own instanceof ModelError) ? JSON.stringify(own) : site.read(url);
  };
  const { width, height } = project.settings.designResolution();
  const { createWindow } = createRequire(import.meta.url)(join(engineDir, 'window.cjs'));
  const window = createWindow(GAME_MARKUP, ...(options.size ?? [width, height]));
  const errors: string[] = [];
  const warnings: string[] = [];
  window.console.error = (...parts: unknown[]) => errors.push(format(...parts));
  window.console.warn = (...parts: unknown[]) => warnings.push(format(...parts));
  window.addEventListener('error', (event: Untyped) =>
    errors.push(String(event.error?.stack ?? event.message)),
  );
  window.fetch = async (url: string) => ({ json: () => window.JSON.parse(read(url)) });
  for (const name of ['src/system.bundle.js', 'cocos-js/cc.js']) window.eval(String(read(name)));
  window.eval(pageCode('engine-plain-host.ts'));
  const cc = window.ccModule;
  downloadFrom(read, window);
  loadLeniently(cc, project);
  const settings = JSON.parse(String(read('src/settings.json')));
  await cc.game.init({ debugMode: cc.DebugMode.INFO, overrideSettings: { ...settings, plugins: {} } });
  // Each load makes new copies under the same uuids, which releasing the old ones would destroy.
  cc.assetManager._releaseManager.tryRelease = () => {};
  const builtIn = new Set(Object.keys(cc.assetManager.assets.map));

  const report = (): EngineReport => {
    // A uuid that no asset has is an error.
    const skipped = site.unavailable.splice(0).flatMap(({ asset }) => project.assets.byUrl(asset) ?? []);
    return {
      errors: errors.splice(0).filter((line) => !skipped.some(({ uuid }) => line.includes(uuid))),
      warnings: warnings.splice(0),
      notImported: skipped.map(({ url }) => url),
    };
  };
  const step = (frames: number = 1): void => {
    for (let frame = 0; frame < frames; frame++) cc.director.tick(1 / 60);
  };
  const loadFresh = (asset: string): Promise<Untyped> => {
    site = plainSite(project);
    for (const uuid of Object.keys(cc.assetManager.assets.map)) {
      if (builtIn.has(uuid)) continue;
      cc.assetManager.assets.remove(uuid);
      cc.assetManager.dependUtil.remove(uuid);
    }
    const { uuid } = project.assets.byUuid(asset) ?? project.assets.byUrl(asset) ?? {};
    if (!uuid) throw new Error(`No meta describes ${asset}`);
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
