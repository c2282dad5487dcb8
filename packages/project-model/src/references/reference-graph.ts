import { join, posix } from 'node:path';
import type { AssetIndex } from '../assets/asset-index';
import { bundlePlaceOf } from '../assets/bundles';
import { withSubAssets } from '../assets/metas';
import { foldName, urlFrom } from '../assets/paths';
import { META } from '../assets/walk';
import type { ClassRegistry } from '../classes/types';
import { attempt, ModelError } from '../errors';
import { type FileSource, oncePerEpoch, type Parser } from '../files/source';
import { isScene, sceneNamesOf } from '../kinds/document';
import { isFolder } from '../kinds/folder';
import { isImage } from '../kinds/image';
import type { Asset, Mentions } from '../kinds/kind';
import { doubtAbout, mentionsInJson, uuidsIn } from '../kinds/mentions';
import { extensionOf, isScript, kindOf, kindOfFile, kindsOfFile } from '../kinds/registry';
import { append } from '../maps';
import type { ScriptSources } from '../scripts/sources';
import { SETTINGS_FOLDER } from '../settings/project-settings';
import { ModelImages } from './model-images';

/** A meta is not searched for the names of files, as its sub-assets have such names: `Hero.prefab`. */
function readerOf(name: string): (text: string, name: string) => Mentions {
  return (!name.endsWith(META) && kindOfFile(name).mentions) || mentionsInJson;
}

const MENTIONS: Parser<Mentions> = {
  budget: 128 * 1024 * 1024,
  // A slice of a string keeps all of it in memory.
  parse: ({ text }, name) => structuredClone(readerOf(name)(text, name)),
  weigh: (mentions) => 64 * (4 + Object.values(mentions).flat().length),
};

/** An asset, a file that has no meta yet, or a settings file, whose url is its path in the project. */
interface Source {
  url: string;
  path?: string;
  importer?: string;
  origin?: Asset['origin'];
}

interface Dependencies {
  /** As they are referred to, so a sprite frame and not its image. */
  assets: Asset[];
  /** Uuids that no asset has. */
  missing: string[];
  /** The `customEventData` of its clicks, which may name a scene. */
  clickData: string[];
  /** The `db://` and `project://` paths in it, as urls. */
  urls: string[];
  /** Why the file may refer to more. */
  unknown?: ModelError;
}

/** A file or folder that could not be read, and so may use anything. */
export interface BlindSpot {
  url: string;
  error: ModelError;
}

export interface ProjectParts {
  files: FileSource;
  assets: AssetIndex;
  classes: ClassRegistry;
  scripts: ScriptSources;
}

export function fileAssetOf(asset: Asset): Asset {
  return asset.parent ? fileAssetOf(asset.parent) : asset;
}

/** Who refers to what, as the disk has it. Paths that scripts load are the job of `scriptLoads`. */
export class ReferenceGraph {
  /** By url in any letter case, as Windows and macOS find a file. */
  private readonly folded: () => Map<string, Asset>;
  private readonly known: () => Map<string, Dependencies>;
  private readonly users: () => Map<string, Source[]>;
  private readonly modelImages: () => ModelImages;
  /** Whether a script may take a frame by name from the atlas that a Sprite names. */
  private readonly readsAtlases: () => boolean;
  /** Everything that can refer to an asset. */
  readonly sources: () => Source[];

  constructor(private readonly project: ProjectParts) {
    const { files, assets } = project;
    this.folded = oncePerEpoch(
      files,
      () => new Map(assets.all().map((asset) => [foldName(asset.url), asset])),
    );
    this.modelImages = oncePerEpoch(files, () => new ModelImages(files, assets));
    this.readsAtlases = oncePerEpoch(files, () =>
      project.scripts
        .urls()
        .some((url) => /FromAtlas|\.spriteAtlas\b/.test(String(attempt(() => project.scripts.text(url))))),
    );
    this.known = oncePerEpoch(files, () => new Map());
    this.users = oncePerEpoch(files, () => this.findUsers());
    this.sources = oncePerEpoch(files, () => this.findSources());
  }

  dependencies(source: Source): Dependencies {
    let known = this.known().get(source.url);
    if (!known) {
      const mentions = attempt(() => this.mentionsOf(source));
      known =
        mentions instanceof ModelError
          ? { assets: [], missing: [], clickData: [], urls: [], unknown: mentions }
          : this.resolve(source, mentions);
      this.known().set(source.url, known);
    }
    return known;
  }

  /** While there are any, `usersOf` and `unused` know only part of the truth. */
  blindSpots(): BlindSpot[] {
    const inIndex = this.project.assets.problems().flatMap(({ kind, url, message }) => {
      // A folder's meta may make it a bundle, and a model's names its materials.
      const matters = kind === 'unreadable_meta' && !kindOfFile(url).selfContainedMeta;
      return matters || kind === 'unreadable' || kind === 'meta_case'
        ? { url, error: new ModelError('UNREADABLE_FILE', message) }
        : [];
    });
    const inFiles = this.sources().flatMap((source) => {
      const error = this.dependencies(source).unknown;
      return error && !this.isPlaceholder(source) ? { url: source.url, error } : [];
    });
    const error = attempt(() => this.project.scripts.importMap());
    return [
      ...inIndex,
      ...inFiles,
      ...(error instanceof ModelError ? [{ url: SETTINGS_FOLDER, error }] : []),
    ];
  }

  /** What refers to an asset or to one of its sub-assets. */
  usersOf(asset: Asset): Source[] {
    const users = withSubAssets(asset).flatMap(({ uuid }) => this.users().get(uuid) ?? []);
    users.push(...this.usersByName(asset));
    return [...new Set(users)].sort((a, b) => (a.url < b.url ? -1 : 1));
  }

  /** The files that no scene, script, bundle, extension or setting leads to. `alsoUsed` adds to those. */
  unused(alsoUsed: readonly Asset[] = []): Asset[] {
    const { assets } = this.project;
    const reached = new Set<Source>([
      ...this.sources().filter((source) => this.isRoot(source)),
      ...alsoUsed.map(fileAssetOf),
    ]);
    for (const source of reached) {
      for (const used of this.dependencies(source).assets) reached.add(fileAssetOf(used));
      for (const image of this.modelImages().usedBy(source)) reached.add(image);
    }
    const urls = new Set([...reached].map(({ url }) => url));
    return assets.all().filter((asset) => !isFolder(asset) && !urls.has(asset.url));
  }

  /** People keep empty scripts. Only one that something uses must have lost its content. */
  isPlaceholder(source: Source): boolean {
    const { files, scripts } = this.project;
    const { url, path } = source;
    const text = kindOfFile(url).mayBeEmpty && path && attempt(() => files.text(path));
    if (typeof text !== 'string' || text.trim() !== '') return false;
    if ('uuid' in source) return this.usersOf(source as Asset).length === 0;
    return !scripts.urls().some((other) => [attempt(() => scripts.imports(other))].flat().includes(url));
  }

  private usersByName(asset: Asset): Source[] {
    if (isImage(asset)) return this.sources().filter((source) => this.modelImages().uses(source, asset));
    if (!isScene(asset)) return [];
    const names = sceneNamesOf(asset.url);
    return this.sources().filter(
      (source) =>
        source.url !== asset.url && this.dependencies(source).clickData.some((text) => names.includes(text)),
    );
  }

  /** Baked mipmaps work unnamed too. */
  private isRoot({ url, origin }: Source): boolean {
    if (origin !== 'project') return true;
    return (
      kindOfFile(url).alwaysUsed ||
      url.includes('_convolution/') ||
      bundlePlaceOf(this.project.assets, url) !== undefined
    );
  }

  private findSources(): Source[] {
    const { assets, files } = this.project;
    const unimported = assets.withoutUsableMeta();
    const settings = (files.entries(join(files.root, SETTINGS_FOLDER)) ?? [])
      // `scene.json` only remembers which scene was open.
      .filter(({ name, kind }) => kind !== 'folder' && name !== 'scene.json')
      .map(({ name }) => `${SETTINGS_FOLDER}/${name}`);
    return [
      ...assets.all(),
      ...assets.linked(),
      ...unimported.map(({ url, path }) => ({ url, path })),
      ...settings.map((url) => ({ url, path: join(files.root, url) })),
    ];
  }

  private findUsers(): Map<string, Source[]> {
    const users = new Map<string, Source[]>();
    for (const source of this.sources()) {
      for (const { uuid } of this.dependencies(source).assets) append(users, uuid, source);
    }
    return users;
  }

  private mentionsOf({ url, path, importer }: Source): Mentions[] {
    if (path === undefined || isFolder({ importer })) return [];
    if (isScript(url)) return [this.scriptMentions(url)];
    const { files } = this.project;
    // Without its meta, a file may be of any kind that has its extension.
    const kinds = importer === undefined ? kindsOfFile(url) : [kindOf({ url, importer })];
    const stem = posix.basename(url, posix.extname(url));
    const readsMeta = importer !== undefined && !kinds[0]?.selfContainedMeta;
    return [
      (kindOfFile(url).mentions && files.parsed(path, MENTIONS, url)) || {},
      (readsMeta && files.parsed(`${path}.meta`, MENTIONS, `${url}.meta`)) || {},
      { files: kinds.flatMap((kind) => kind.companions?.(stem) ?? []) },
    ];
  }

  private scriptMentions(url: string): Mentions {
    const { scripts } = this.project;
    const text = scripts.text(url);
    if (text === undefined) return {};
    const hints = [...scripts.imports(url), ...(text.match(/db:\/\/[^'"`\n]+/g) ?? []), ...uuidsIn(text)];
    return { hints, files: scripts.specifiers(url), doubt: doubtAbout(text, url) };
  }

  /** What an auto atlas packs. */
  packedIn(holder: Asset): Asset[] {
    const { packs } = kindOf(holder);
    const place = `${posix.dirname(holder.url)}/`;
    return packs
      ? this.project.assets.all().filter(({ url, importer }) => importer === packs && url.startsWith(place))
      : [];
  }

  /** The asset that a file names by a path from itself. */
  namedBy(url: string, path: string): Asset | undefined {
    const named = path.startsWith('db://') ? path : urlFrom(url, path);
    if (!extensionOf(path)) return this.project.assets.byUrl(named);
    // Most of what looks like a file's name in a text is none, so the disk is asked last.
    const known = this.folded().get(foldName(named));
    return known || this.project.assets.linked().length > 0
      ? (this.project.assets.byUrl(named) ?? known)
      : undefined;
  }

  private resolve({ url }: Source, mentions: Mentions[]): Dependencies {
    const { assets, classes } = this.project;
    const found = new Map<string, Asset>();
    const missing: string[] = [];
    const add = (asset: Asset | undefined, withPacked: boolean = true): void => {
      if (!asset || isFolder(asset) || fileAssetOf(asset).url === url) return;
      found.set(asset.url + asset.uuid, asset);
      if (withPacked) for (const packed of this.packedIn(asset)) add(packed);
    };
    for (const { links = [], atlases = [], hints = [], classNames = [], files = [] } of mentions) {
      for (const uuid of new Set([...links, ...atlases])) {
        const holders = assets.allByUuid(uuid);
        if (holders.length === 0) missing.push(uuid);
        for (const holder of holders)
          add(holder, !kindOf(holder).packs || links.includes(uuid) || this.readsAtlases());
      }
      for (const hint of hints)
        for (const asset of hint.startsWith('db://') ? [assets.byUrl(hint)] : assets.allByUuid(hint))
          add(asset);
      for (const name of classNames) add(assets.byUrl(classes.byId(name)?.script?.url ?? ''));
      for (const file of files) {
        add(this.namedBy(url, file));
      }
    }
    const doubt = mentions.find((each) => each.doubt)?.doubt;
    return {
      assets: [...found.values()],
      missing,
      clickData: mentions.flatMap(({ clickData = [] }) => clickData),
      urls: mentions.flatMap(({ hints = [] }) => hints.filter((hint) => hint.startsWith('db://'))),
      unknown: doubt ? new ModelError('UNREADABLE_FILE', doubt) : undefined,
    };
  }
}
