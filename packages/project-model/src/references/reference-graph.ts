import { join, posix } from 'node:path';
import { bundlePlaceOf } from '../assets/bundles';
import { extensionOf } from '../assets/import-file';
import { withSubAssets } from '../assets/metas';
import { entriesOf, foldName } from '../assets/paths';
import type { Asset, AssetIndex } from '../assets/types';
import type { ClassRegistry } from '../classes/types';
import { type Epoch, FileCache, oncePerEpoch } from '../project/file-cache';
import { isScriptUrl, type ScriptSources } from '../scripts/sources';
import { type Mentions, mayMention, mentionsIn, mentionsInJson, uuidsIn } from './mentions';

/** Their metas name only their own parts. */
const SELF_CONTAINED = new Set(['image', 'directory', 'typescript', 'scene', 'prefab', 'audio-clip']);

/** An asset, a file that has no meta yet, or a settings file, whose url is its path in the project. */
interface Source {
  url: string;
  path?: string;
  importer?: string;
}

interface Dependencies {
  /** As they are referred to, so a sprite frame and not its image. */
  assets: Asset[];
  /** Uuids that no asset has. */
  missing: string[];
}

interface ProjectParts extends Epoch {
  root: string;
  assets: AssetIndex;
  classes: ClassRegistry;
  scripts: ScriptSources;
}

export function fileAssetOf(asset: Asset): Asset {
  return asset.parent ? fileAssetOf(asset.parent) : asset;
}

/** Who refers to what, as the disk has it. Paths that scripts load are the job of `scriptLoads`. */
export class ReferenceGraph {
  private readonly files: FileCache<Mentions>;
  /** By url in any letter case, as Windows and macOS find a file. */
  private readonly folded: () => Map<string, Asset>;
  private readonly known: () => Map<string, Dependencies>;
  private readonly users: () => Map<string, Source[]>;
  /** Everything that can refer to an asset. */
  readonly sources: () => Source[];

  constructor(private readonly project: ProjectParts) {
    this.files = new FileCache(project, mentionsIn, Number.MAX_SAFE_INTEGER);
    this.folded = oncePerEpoch(
      project,
      () => new Map(project.assets.all().map((asset) => [foldName(asset.url), asset])),
    );
    this.known = oncePerEpoch(project, () => new Map());
    this.users = oncePerEpoch(project, () => this.findUsers());
    this.sources = oncePerEpoch(project, () => this.findSources());
  }

  /** With `text`, for a document whose live copy in an editor stands in for its file. */
  dependencies(source: Source, text?: string): Dependencies {
    if (text !== undefined) return this.resolve(source, [mentionsInJson(text)]);
    const known = this.known().get(source.url) ?? this.resolve(source, this.mentionsOf(source));
    this.known().set(source.url, known);
    return known;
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
  private isRoot({ url, importer }: Source): boolean {
    if (importer === undefined || !url.startsWith('db://assets/')) return true;
    return (
      /\.(scene|ts|[cm]?js|pac|chunk|wasm)$|_convolution\//i.test(url) ||
      bundlePlaceOf(this.project.assets, url) !== undefined
    );
  }

  private findSources(): Source[] {
    const { assets, root } = this.project;
    const unimported = assets
      .problems()
      .filter(({ kind }) => kind === 'missing_meta' || kind === 'unreadable_meta');
    const settings = entriesOf(join(root, 'settings', 'v2', 'packages'))
      // `scene.json` only remembers which scene was open.
      .filter((entry) => entry.isFile() && entry.name !== 'scene.json')
      .map(({ name }) => `settings/v2/packages/${name}`);
    return [
      ...assets.all(),
      ...unimported.map(({ url, path }) => ({ url, path })),
      ...settings.map((url) => ({ url, path: join(root, url) })),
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
    const content = mayMention(url) ? this.files.get(path) : undefined;
    const meta =
      importer && !SELF_CONTAINED.has(importer) && url.startsWith('db://')
        ? this.files.get(`${path}.meta`)
        : undefined;
    const stem = posix.basename(url, extensionOf(url));
    // Spine finds its atlas by the skeleton's own name.
    const files = importer === 'spine-data' ? [`${stem}.atlas`, `${stem}.atlas.txt`, `${stem}.txt`] : [];
    return [content ?? [], meta ?? [], { links: [], hints: [], classNames: [], files }].flat();
  }

  private scriptMentions(url: string): Mentions {
    const { scripts } = this.project;
    const text = scripts.text(url) ?? '';
    const hints = [...scripts.imports(url), ...(text.match(/db:\/\/[^'"`\n]+/g) ?? []), ...uuidsIn(text)];
    return { links: [], hints, classNames: [], files: scripts.specifiers(url) };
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
        found.set(asset.uuid, asset);
      if (asset?.importer === 'auto-atlas' && asset.url !== url) this.packedIn(asset).forEach(add);
    };
    for (const { links, hints, classNames, files } of mentions) {
      for (const uuid of links) {
        const asset = assets.byUuid(uuid);
        if (!asset) missing.push(uuid);
        add(asset);
      }
      for (const hint of hints) add(hint.startsWith('db://') ? assets.byUrl(hint) : assets.byUuid(hint));
      for (const name of classNames) add(assets.byUrl(classes.byId(name)?.script?.url ?? ''));
      for (const file of files) {
        const named = `db://${posix.join(url.slice(5), '..', file)}`;
        add(assets.byUrl(named) ?? (extensionOf(file) ? this.folded().get(foldName(named)) : undefined));
      }
    }
    return { assets: [...found.values()], missing };
  }
}
