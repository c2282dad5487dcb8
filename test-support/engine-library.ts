// Stands in for Creator's importer: turns a project's sources and metas into what the engine downloads.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';

// biome-ignore lint/suspicious/noExplicitAny: engine objects and the files they come from have no typings here
export type Untyped = any;

export interface LibraryEntry {
  uuid: string;
  url: string;
  file: string;
  meta: Untyped;
}

const SERIALIZED = ['scene', 'prefab', 'material', 'animation-clip', 'physics-material'];
const UNLIT_EFFECT = 'a3cd009f-0ab0-420d-9278-b9fdab939bbc';
const IMAGE_FORMATS = ['.png', '.jpg', '.jpeg', '.bmp', '.webp'];
const WRAP_MODES = ['repeat', 'mirrored-repeat', 'clamp-to-edge'];
const FILTERS = ['none', 'nearest', 'linear'];
const BUNDLED_TYPES: Record<string, string> = {
  scene: 'cc.SceneAsset',
  prefab: 'cc.Prefab',
  material: 'cc.Material',
  'animation-clip': 'cc.AnimationClip',
  'sprite-frame': 'cc.SpriteFrame',
  texture: 'cc.Texture2D',
  image: 'cc.ImageAsset',
  json: 'cc.JsonAsset',
  text: 'cc.TextAsset',
  'audio-clip': 'cc.AudioClip',
};

const readText = (file: string): string => readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
const readJson = (file: string): Untyped => JSON.parse(readText(file));
const withContent = (type: string, content: unknown): object => ({ __type__: type, content });

function spriteFrame(name: string, data: Untyped): object {
  return withContent('cc.SpriteFrame', {
    name,
    rect: { x: data.trimX, y: data.trimY, width: data.width, height: data.height },
    offset: { x: data.offsetX, y: data.offsetY },
    originalSize: { width: data.rawWidth, height: data.rawHeight },
    rotated: data.rotated,
    capInsets: [data.borderLeft, data.borderTop, data.borderRight, data.borderBottom],
    texture: data.imageUuidOrDatabaseUri,
    pixelsToUnit: data.pixelsToUnit ?? 100,
    pivot: { x: data.pivotX ?? 0.5, y: data.pivotY ?? 0.5 },
    meshType: 0,
  });
}

function texture(uuid: string, data: Untyped): object {
  const filters = [data.minfilter, data.magfilter].map((name) => FILTERS.indexOf(name ?? 'linear'));
  const wraps = [data.wrapModeS, data.wrapModeT].map((name) => WRAP_MODES.indexOf(name ?? 'repeat'));
  const base = [...filters, ...wraps, 0, 0].join();
  return withContent('cc.Texture2D', { base, mipmaps: [uuid.split('@')[0]] });
}

export class EngineLibrary {
  readonly entries = new Map<string, LibraryEntry>();
  /** Assets that exist but that only Creator can import (models, custom effects, Spine), by uuid. */
  readonly notImported = new Map<string, string>();

  constructor(
    readonly engineDir: string,
    readonly projectDir: string,
  ) {
    this.scan(join(engineDir, 'internal'), 'db://internal');
    this.rescan();
  }

  /** Reads the project's metas again. */
  rescan(): void {
    for (const [uuid, { url }] of this.entries) if (url.startsWith('db://assets/')) this.entries.delete(uuid);
    this.scan(join(this.projectDir, 'assets'), 'db://assets');
  }

  find(urlOrUuid: string): LibraryEntry {
    const entry =
      this.entries.get(urlOrUuid) ?? [...this.entries.values()].find(({ url }) => url === urlOrUuid);
    if (!entry) throw new Error(`No meta describes ${urlOrUuid}`);
    return entry;
  }

  /** The body for one of the engine's download paths. */
  serve(path: string): string | Buffer | undefined {
    const bundle = /assets\/([^/]+)\/(config\.json|index\.js)$/.exec(path);
    if (bundle) return bundle[2] === 'index.js' ? '' : JSON.stringify(this.bundle(bundle[1] ?? ''));
    const [, kind, uuid = ''] = /(import|native)\/..\/([^./]+)/.exec(path) ?? [];
    const entry = this.entries.get(uuid);
    if (!entry || !existsSync(entry.file)) return undefined;
    if (kind === 'native') return readFileSync(entry.file);
    const imported = this.imported(entry);
    if (imported === undefined) this.notImported.set(uuid, entry.url);
    return typeof imported === 'object' ? JSON.stringify(imported) : imported;
  }

  /** The engine's start-up settings, from the project's. */
  settings(): Untyped {
    const file = join(this.projectDir, 'settings/v2/packages/project.json');
    const project = existsSync(file) ? readJson(file) : {};
    const design = {
      width: 1280,
      height: 720,
      fitWidth: true,
      fitHeight: false,
      ...project.general?.designResolution,
    };
    const [showAll, fixedWidth, fixedHeight, noBorder] = [2, 4, 3, 1];
    const policy = design.fitWidth
      ? design.fitHeight
        ? showAll
        : fixedWidth
      : design.fitHeight
        ? fixedHeight
        : noBorder;
    const hasResources = [...this.entries.values()].some(({ url }) => url === 'db://assets/resources');
    return {
      engine: {
        builtinAssets: readJson(join(this.engineDir, 'builtin-assets.json')),
        customLayers: (project.layer ?? []).map(({ name, value }: Untyped) => ({
          name,
          bit: Math.log2(value),
        })),
      },
      assets: {
        importBase: 'import',
        nativeBase: 'native',
        preloadBundles: [{ bundle: 'main' }, ...(hasResources ? [{ bundle: 'resources' }] : [])],
      },
      screen: { designResolution: { width: design.width, height: design.height, policy } },
      rendering: { renderMode: 2 },
      splashScreen: { totalTime: 0 },
      physics: project.physics ?? {},
    };
  }

  private scan(root: string, rootUrl: string): void {
    for (const name of readdirSync(root, { recursive: true, encoding: 'utf8' })) {
      if (!name.endsWith('.meta')) continue;
      const file = join(root, name.slice(0, -'.meta'.length));
      const add = (meta: Untyped, url: string): void => {
        this.entries.set(meta.uuid, { uuid: meta.uuid, url, file, meta });
        for (const sub of Object.values<Untyped>(meta.subMetas ?? {})) add(sub, `${url}/${sub.name}`);
      };
      try {
        add(readJson(`${file}.meta`), `${rootUrl}/${name.slice(0, -'.meta'.length).replaceAll('\\', '/')}`);
      } catch {
        // Creator gives a file with an unreadable meta a new uuid, so whatever used it is missing.
      }
    }
  }

  private imported({ uuid, url, file, meta }: LibraryEntry): string | object | undefined {
    const extension = extname(file).toLowerCase();
    const _name = basename(file, extname(file));
    const data = meta.userData ?? {};
    if (SERIALIZED.includes(meta.importer) && !uuid.includes('@')) {
      const json = readJson(file);
      (Array.isArray(json) ? json[0] : json)._name = _name;
      return json;
    }
    const isImage = IMAGE_FORMATS.includes(extension);
    switch (meta.importer) {
      case 'image':
        return isImage
          ? withContent('cc.ImageAsset', { fmt: `${IMAGE_FORMATS.indexOf(extension)}`, w: 0, h: 0 })
          : undefined;
      case 'texture':
        return isImage ? texture(uuid, data) : undefined;
      case 'sprite-frame':
        return spriteFrame(isImage ? _name : meta.name, data);
      case 'sprite-atlas': {
        const spriteFrames = Object.values<Untyped>(meta.subMetas).flatMap((frame) => [
          frame.name,
          frame.uuid,
        ]);
        return withContent('cc.SpriteAtlas', { name: _name, spriteFrames });
      }
      case 'bitmap-font': {
        const frame = { __uuid__: `${data.textureUuid}@f9941` };
        return {
          __type__: 'cc.BitmapFont',
          _name,
          spriteFrame: frame,
          fontSize: data.fontSize,
          fntConfig: data._fntConfig,
        };
      }
      case 'ttf-font':
        return { __type__: 'cc.TTFFont', _name, _native: basename(file) };
      case 'audio-clip':
        return statSync(file).size > 0 ? { __type__: 'cc.AudioClip', _name, _native: extension } : undefined;
      case 'json':
        return statSync(file).size > 0
          ? { __type__: 'cc.JsonAsset', _name, json: readJson(file) }
          : undefined;
      case 'text':
        return { __type__: 'cc.TextAsset', _name, text: readText(file) };
      case 'effect': {
        const compiled = (id: string): string => join(this.engineDir, 'effects', `${id}.json`);
        if (existsSync(compiled(uuid))) return readText(compiled(uuid));
        // A material without any effect crashes the renderer.
        this.notImported.set(uuid, url);
        return { ...readJson(compiled(UNLIT_EFFECT)), _name: url };
      }
      default:
        return undefined;
    }
  }

  private bundle(name: string): object {
    const all = [...this.entries.values()];
    const folder = all.find(
      ({ url, meta }) => meta.userData?.isBundle && (meta.userData.bundleName || basename(url)) === name,
    );
    const prefix = `${folder?.url ?? `db://assets/${name}`}/`;
    const members = all.filter(({ url, meta }) =>
      name === 'main'
        ? url.startsWith('db://assets/') && meta.importer === 'scene'
        : url.startsWith(prefix) && BUNDLED_TYPES[meta.importer],
    );
    const pathOf = ({ url, file }: LibraryEntry): string =>
      url.slice(prefix.length).replace(extname(file), '');
    return {
      name,
      debug: true,
      importBase: 'import',
      nativeBase: 'native',
      deps: [],
      redirect: [],
      packs: {},
      versions: {},
      uuids: members.map(({ uuid }) => uuid),
      paths: Object.fromEntries(
        members.map((entry) => [entry.uuid, [pathOf(entry), BUNDLED_TYPES[entry.meta.importer]]]),
      ),
      scenes: Object.fromEntries(
        members.filter(({ meta }) => meta.importer === 'scene').map(({ url, uuid }) => [url, uuid]),
      ),
    };
  }
}
