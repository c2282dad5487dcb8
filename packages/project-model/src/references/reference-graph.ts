import { join, posix } from 'node:path';
import type { AssetIndex } from '../assets/asset-index';
import { bundlePlaceOf } from '../assets/bundles';
import { extensionOf, importerByName } from '../assets/import-file';
import { withSubAssets } from '../assets/metas';
import { foldName } from '../assets/paths';
import type { Asset } from '../assets/types';
import type { ClassRegistry } from '../classes/types';
import { attempt, ModelError } from '../errors';
import { type FileSource, oncePerEpoch, type Parser } from '../files/source';
import { whyNoContent } from '../files/text';
import { SETTINGS_FOLDER } from '../project/settings';
import { isScriptUrl, type ScriptSources } from '../scripts/sources';
import { type Mentions, mayMention, mentionsIn, uuidsIn } from './mentions';

const MENTIONS: Parser<Mentions> = {
  budget: 128 * 1024 * 1024,
  parse: ({ text }, name) => mentionsIn(text, name),
  weigh: ({ links, hints, classNames, files }) => 64 * (4 + [links, hints, classNames, files].flat().length),
};

/** Their metas name only their own parts. */
const SELF_CONTAINED = new Set(['image', 'directory', 'typescript', 'scene', 'prefab', 'audio-clip']);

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
  /** Why the file may refer to more. */
  unknown?: ModelError;
}

/** A file or folder that could not be read, and so may use anything. */
export interface BlindSpot {
  url: string;
  error: ModelError;
}

interface ProjectParts {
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
  /** Everything that can refer to an asset. */
  readonly sources: () => Source[];

  constructor(private readonly project: ProjectParts) {
    const { files, assets } = project;
    this.folded = oncePerEpoch(
      files,
      () => new Map(assets.all().map((asset) => [foldName(asset.url), asset])),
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
          ? { assets: [], missing: [], unknown: mentions }
          : this.resolve(source, mentions);
      this.known().set(source.url, known);
    }
    return known;
  }

  /** While there are any, `usersOf` and `unused` know only part of the truth. */
  blindSpots(): BlindSpot[] {
    const inIndex = this.project.assets.problems().flatMap(({ kind, url, message }) => {
      // A folder's meta may make it a bundle, and a model's names its materials.
      const importer = importerByName(url);
      const matters = kind === 'unreadable_meta' && !SELF_CONTAINED.has(importer);
      return matters || kind === 'unreadable' || kind === 'meta_case'
        ? { url, error: new ModelError('UNREADABLE_FILE', message) }
        : [];
    });
    const inFiles = this.sources().flatMap((source) => {
      const error = this.dependencies(source).unknown;
      return error ? { url: source.url, error } : [];
    });
    return [...inIndex, ...inFiles];
  }

  /** What refers to an asset or to one of its sub-assets. */
  usersOf(asset: Asset): Source[] {
    const users = withSubAssets(asset).flatMap(({ uuid }) => this.users().get(uuid) ?? []);
    return [...new Set(users)].sort((a, b) => (a.url < b.url ? -1 : 1));
  }

  /** The files that no scene, script, bundle, extension or setting leads to. `alsoUsed` adds to those. */
  unused(alsoUsed: readonly Asset[] = []): Asset[] {
    const { assets } = this.project;
    const reached = new Set<Source>([
      ...this.sources().filter((source) => this.isRoot(source)),
      ...alsoUsed.map(fileAssetOf),
    ]);
    for (const source of reached)
      for (const used of this.dependencies(source).assets) reached.add(fileAssetOf(used));
    const urls = new Set([...reached].map(({ url }) => url));
    return assets.all().filter((asset) => asset.importer !== 'directory' && !urls.has(asset.url));
  }

  /** Any scene can be loaded by name, every script runs, and atlas settings, chunks and baked mipmaps work unnamed. */
  private isRoot({ url, origin }: Source): boolean {
    if (origin !== 'project') return true;
    return (
      /\.(scene|ts|[cm]?js|pac|chunk|wasm)$|_convolution\//i.test(url) ||
      bundlePlaceOf(this.project.assets, url) !== undefined
    );
  }

  private findSources(): Source[] {
    const { assets, files } = this.project;
    const unimported = assets
      .problems()
      .filter(({ kind }) => kind === 'missing_meta' || kind === 'unreadable_meta' || kind === 'meta_case');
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
      for (const { uuid } of this.dependencies(source).assets) {
        const list = users.get(uuid);
        if (list) list.push(source);
        else users.set(uuid, [source]);
      }
    }
    return users;
  }

  private mentionsOf({ url, path, importer }: Source): Mentions[] {
    if (path === undefined || importer === 'directory') return [];
    if (isScriptUrl(url)) return [this.scriptMentions(url)];
    const { files: source } = this.project;
    const content = mayMention(url) ? source.parsed(path, MENTIONS, url) : undefined;
    const meta =
      importer && !SELF_CONTAINED.has(importer) && url.startsWith('db://')
        ? source.parsed(`${path}.meta`, MENTIONS, `${url}.meta`)
        : undefined;
    const stem = posix.basename(url, extensionOf(url));
    // Spine finds its atlas by the skeleton's own name.
    const mayBeSpine = importer ? importer === 'spine-data' : /\.(skel|json)$/i.test(url);
    const files = mayBeSpine ? [`${stem}.atlas`, `${stem}.atlas.txt`, `${stem}.txt`] : [];
    return [content ?? [], meta ?? [], { links: [], hints: [], classNames: [], files }].flat();
  }

  private scriptMentions(url: string): Mentions {
    const { scripts } = this.project;
    const text = scripts.text(url);
    if (text === undefined) return { links: [], hints: [], classNames: [], files: [] };
    const cause = whyNoContent(text);
    const hints = [...scripts.imports(url), ...(text.match(/db:\/\/[^'"`\n]+/g) ?? []), ...uuidsIn(text)];
    return {
      links: [],
      hints,
      classNames: [],
      files: scripts.specifiers(url),
      doubt: cause && `${url} ${cause}.`,
    };
  }

  /** Whoever holds an auto atlas can ask it for any image of its folder by name. */
  private packedIn(atlas: Asset): Asset[] {
    const folder = `${posix.dirname(atlas.url)}/`;
    return this.project.assets
      .all()
      .filter(({ url, importer }) => importer === 'image' && url.startsWith(folder));
  }

  private resolve({ url }: Source, mentions: Mentions[]): Dependencies {
    const { assets, classes } = this.project;
    const found = new Map<string, Asset>();
    const missing: string[] = [];
    const add = (asset: Asset | undefined): void => {
      if (asset && asset.importer !== 'directory' && fileAssetOf(asset).url !== url)
        found.set(asset.url + asset.uuid, asset);
      if (asset?.importer === 'auto-atlas' && asset.url !== url) this.packedIn(asset).forEach(add);
    };
    for (const { links, hints, classNames, files } of mentions) {
      for (const uuid of links) {
        const holders = assets.allByUuid(uuid);
        if (holders.length === 0) missing.push(uuid);
        holders.forEach(add);
      }
      for (const hint of hints)
        (hint.startsWith('db://') ? [assets.byUrl(hint)] : assets.allByUuid(hint)).forEach(add);
      for (const name of classNames) add(assets.byUrl(classes.byId(name)?.script?.url ?? ''));
      for (const file of files) {
        const named = `db://${posix.join(url.slice(5), '..', file)}`;
        add(assets.byUrl(named) ?? (extensionOf(file) ? this.folded().get(foldName(named)) : undefined));
      }
    }
    const doubt = mentions.find((each) => each.doubt)?.doubt;
    return {
      assets: [...found.values()],
      missing,
      unknown: doubt ? new ModelError('UNREADABLE_FILE', doubt) : undefined,
    };
  }
}
