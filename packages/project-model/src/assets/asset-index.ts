import { sep } from 'node:path';
import { attempt, ModelError } from '../errors';
import { type FileSource, oncePerEpoch, type Parser } from '../files/source';
import { isFolder } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import { builtinAsset } from './builtin';
import { assetOfMeta, mainUuid, parseMeta, partBy } from './metas';
import { extensionMounts, type Mount, projectMount } from './mounts';
import { ASSETS_URL, guardedPath, isHidden, isUnder } from './paths';
import type { IndexProblem } from './types';
import { type AssetFolder, META, type Walk, walkMounts } from './walk';

interface Scan {
  assets: Asset[];
  linked: Asset[];
  /** By uuid, where several files have the same. */
  twins: Map<string, Asset[]>;
  problems: IndexProblem[];
}

/** What is known about the files until the next refresh. */
interface Checked {
  byUrl: Map<string, Asset | undefined>;
  scan?: Scan;
  formerUrls?: Map<string | undefined, string>;
}

/** Only a scan drops the hints for deleted assets, and a lookup with no hint makes one. */
const MAX_HINTS = 100_000;
const LIKELY = /\.(ts|prefab|scene)$/;

function metaParser(origin: Mount['origin']): Parser<Asset> {
  return {
    budget: 256 * 1024 * 1024,
    parse({ text }, name, path) {
      const url = name.slice(0, -META.length);
      return assetOfMeta(parseMeta(text, url), { url, path: path.slice(0, -META.length), origin });
    },
  };
}

const METAS = {
  project: metaParser('project'),
  extension: metaParser('extension'),
  linked: metaParser('linked'),
};

/** Lookups check the files, at most once between two refreshes, so they are never stale. */
export class AssetIndex {
  /** Where each uuid was last seen: a hint until a scan of this epoch has confirmed it. */
  private lastSeen = new Map<string, Asset>();
  private isNew = true;
  private readonly checked: () => Checked;
  private readonly own: () => Mount;
  private readonly extensions: () => ReturnType<typeof extensionMounts>;
  private readonly walk: () => Walk;

  constructor(private readonly source: FileSource) {
    this.checked = oncePerEpoch(source, () => ({ byUrl: new Map() }));
    this.own = oncePerEpoch(source, () => projectMount(source));
    this.extensions = oncePerEpoch(source, () => extensionMounts(source));
    this.walk = oncePerEpoch(source, () => walkMounts(source, this.mounts()));
  }

  /** An empty uuid stands for no reference. To search for it would read every meta. */
  byUuid(uuid: string): Asset | undefined {
    if (uuid === '') return undefined;
    return builtinAsset(uuid) ?? partOf(this.mainByUuid(mainUuid(uuid)), uuid);
  }

  /** A file that was copied with its meta shares its uuid, and either may be the one that a reference means. */
  allByUuid(uuid: string): Asset[] {
    const twins = this.scan().twins.get(mainUuid(uuid));
    return (twins ? twins.map((twin) => partOf(twin, uuid)) : [this.byUuid(uuid)]).flatMap(
      (found) => found ?? [],
    );
  }

  readonly uuidAt = (url: string): string | undefined => this.byUrl(url)?.uuid;

  byUrl(url: string): Asset | undefined {
    if (url.startsWith('db://internal/')) return builtinAsset(url);
    const { byUrl } = this.checked();
    if (!byUrl.has(url)) byUrl.set(url, this.readFileAsset(url) ?? this.subAssetByUrl(url));
    return byUrl.get(url);
  }

  /** By a url or uuid from a request. Throws `PATH_OUTSIDE_PROJECT` for one that leaves the project. */
  find(reference: string): Asset | undefined {
    const url = /[/\\]|^\.\.$/.test(reference) ? reference.replace(/\/$/, '') : undefined;
    const asset = url === undefined ? this.byUuid(reference) : this.byUrl(url);
    if (asset?.origin === 'linked') {
      throw new ModelError(
        'PATH_OUTSIDE_PROJECT',
        `${JSON.stringify(reference)} is behind a symbolic link, so it is read only for references.`,
      );
    }
    if (asset || url === undefined) return asset;
    const elsewhere = url.startsWith('db://internal/') || this.mountOf(url)?.origin === 'extension';
    if (!elsewhere || url.includes('..')) this.pathOf(reference);
    return undefined;
  }

  /** The project's and its extensions' assets, without sub-assets, in url order. */
  all(): readonly Asset[] {
    return this.scan().assets;
  }

  /** Those of `all` that are in a folder, at any depth. */
  inside(folder: string): readonly Asset[] {
    const { assets } = this.scan();
    const firstFrom = (url: string): number => {
      let [low, high] = [0, assets.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((assets[middle] as Asset).url < url) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    // "0" is the character after "/".
    return assets.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`));
  }

  /** Those behind symbolic links, which `all` leaves out. */
  linked(): readonly Asset[] {
    return this.scan().linked;
  }

  /** `db://assets`, and the folders that extensions add. */
  mounts(): Mount[] {
    return [this.own(), ...this.extensions().mounts];
  }

  /** For an absolute path in one of the mounts, whether or not a file is there. */
  urlAt(path: string): string | undefined {
    const mount = this.mounts().find((each) => `${path}${sep}`.startsWith(each.path + sep));
    return mount && mount.url + path.slice(mount.path.length).replaceAll(sep, '/');
  }

  /** Those of these kinds, or all. */
  problems(...kinds: IndexProblem['kind'][]): readonly IndexProblem[] {
    return this.scan().problems.filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
  }

  /** The files and folders that are no assets, as their meta is missing, damaged or spelt in another case. */
  withoutUsableMeta(): readonly IndexProblem[] {
    return this.problems('missing_meta', 'unreadable_meta', 'meta_case');
  }

  /** The url of a file that is gone while its meta, which has this uuid, is still there. */
  formerUrl(uuid: string): string | undefined {
    const uuidAt = (path: string): string | undefined =>
      /"uuid"\s*:\s*"([^"@]+)/.exec(String(attempt(() => this.source.text(path + META))))?.[1];
    const checked = this.checked();
    checked.formerUrls ??= new Map(this.problems('orphan_meta').map(({ url, path }) => [uuidAt(path), url]));
    return checked.formerUrls.get(uuid);
  }

  /** The project's own files and folders that have no meta. Reads no meta. */
  unimported(): string[] {
    return this.walk().folders.flatMap(({ url, origin, bare, inner }) =>
      bare.flatMap(([name, twin]) => {
        const isLink = inner.some((entry) => entry.name === name && entry.kind === 'link');
        return origin === 'project' && twin === undefined && !isLink ? `${url}/${name}` : [];
      }),
    );
  }

  /** The path of a file or folder that exists, is spelt this way and is behind no link, with or without a meta. */
  fileAt(url: string): string | undefined {
    const place = this.placeOf(url);
    return place && place.origin !== 'linked' ? place.path : undefined;
  }

  /** As `fileAt`, but through links too. For what the game's own code refers to, never for a request. */
  sourceAt(url: string): string | undefined {
    return this.placeOf(url)?.path;
  }

  /** Paths by url of the files whose name matches, with or without a meta, linked ones too. Reads no meta. */
  files(matches: (name: string) => boolean): Map<string, string> {
    const found = new Map<string, string>();
    for (const { url, path, items } of this.walk().folders) {
      for (const { name, kind } of items)
        if (kind !== 'folder' && matches(name) && (kind === 'file' || this.sourceAt(`${url}/${name}`)))
          found.set(`${url}/${name}`, path + sep + name);
    }
    return found;
  }

  /**
   * Where a `db://assets` url is or would be on disk. Refuses `..`, absolute paths, backslashes, symlinks,
   * hidden names, and a name that differs only in case from one that exists.
   */
  pathOf(url: string): string {
    return guardedPath(this.source, url);
  }

  private mainByUuid(uuid: string): Asset | undefined {
    if (this.isNew && !this.lastSeen.has(uuid)) this.readLikelyMetas();
    const hint = this.lastSeen.get(uuid);
    if (this.checked().scan) return hint;
    const current = hint && this.byUrl(hint.url);
    if (current?.uuid === uuid) return current;
    this.scan();
    return this.lastSeen.get(uuid);
  }

  /** Most first lookups are of a script, a prefab or a scene, and most files are none of those. */
  private readLikelyMetas(): void {
    this.isNew = false;
    for (const url of [...this.files((name) => LIKELY.test(name)).keys()].sort()) this.byUrl(url);
  }

  private mountOf(url: string): Mount | undefined {
    if (url.startsWith(`${ASSETS_URL}/`)) return this.own();
    return this.extensions().mounts.find((mount) => url.startsWith(`${mount.url}/`));
  }

  /** The real path tells at once that the file exists, is spelt this way and is behind no link. */
  private placeOf(url: string): { path: string; origin: Mount['origin'] } | undefined {
    const mount = this.mountOf(url);
    if (!mount || url.includes('\\') || isHidden(url)) return undefined;
    const below = url.slice(mount.url.length).replaceAll('/', sep);
    const path = mount.path + below;
    const real = this.source.realPath(path);
    if (real === mount.realPath + below) return { path, origin: mount.origin };
    const isLinked =
      real !== undefined &&
      this.walk().problems.some((problem) => problem.kind === 'symlink' && isUnder(url, problem.url));
    return isLinked ? { path, origin: 'linked' } : undefined;
  }

  /** A frame in an atlas can have a slash in its name, so its file may be several names up. */
  private subAssetByUrl(url: string): Asset | undefined {
    for (let end = url.lastIndexOf('/'); end > 'db://'.length; end = url.lastIndexOf('/', end - 1)) {
      const holder = this.readFileAsset(url.slice(0, end));
      if (holder) return partBy('url', holder, url);
    }
    return undefined;
  }

  private readFileAsset(url: string): Asset | undefined {
    const place = this.placeOf(url);
    const asset = place && this.readMeta(url, place.path, place.origin);
    if (!asset || asset instanceof ModelError) return undefined;
    const isUnknown = !this.lastSeen.has(asset.uuid) && asset.origin !== 'linked';
    if (isUnknown && this.lastSeen.size < MAX_HINTS) this.lastSeen.set(asset.uuid, asset);
    return asset;
  }

  private readMeta(url: string, path: string, origin: Mount['origin']): Asset | ModelError | undefined {
    return attempt(() => this.source.parsed(path + META, METAS[origin], url + META));
  }

  private scan(): Scan {
    const checked = this.checked();
    if (checked.scan) return checked.scan;
    const { folders, problems } = this.walk();
    const scan: Scan = {
      assets: [],
      linked: [],
      twins: new Map(),
      problems: [...this.extensions().problems, ...problems],
    };
    for (const folder of folders) this.scanFolder(folder, scan);
    scan.assets.sort((a, b) => (a.url < b.url ? -1 : 1));
    this.lastSeen = new Map();
    this.isNew = false;
    for (const asset of [...scan.assets, ...scan.linked]) {
      const { url, path = '', uuid } = asset;
      checked.byUrl.set(url, asset);
      const first = this.lastSeen.get(uuid);
      if (!first) {
        this.lastSeen.set(uuid, asset);
        continue;
      }
      scan.twins.set(uuid, [...(scan.twins.get(uuid) ?? [first]), asset]);
      scan.problems.push({
        kind: 'duplicate_uuid',
        url,
        path,
        uuid,
        other: first.url,
        message: `It has the uuid of ${first.url}.`,
      });
    }
    checked.scan = scan;
    return scan;
  }

  private scanFolder(folder: AssetFolder, scan: Scan): void {
    const report = (kind: IndexProblem['kind'], name: string, message: string): void => {
      const [url, path] = [`${folder.url}/${name}`, folder.path + sep + name];
      scan.problems.push({ kind, url, path, message, linked: folder.origin === 'linked' });
    };
    for (const name of folder.orphans) report('orphan_meta', name, 'The meta has no file beside it.');
    for (const [name, twin] of folder.bare) {
      if (twin === undefined) report('missing_meta', name, 'It has no meta.');
      else
        report('meta_case', name, `${folder.url}/${name} and its meta ${twin}${META} differ in letter case.`);
    }
    for (const { name, kind, hasMeta } of folder.items) {
      if (!hasMeta) continue;
      const url = `${folder.url}/${name}`;
      const asset = this.readMeta(url, folder.path + sep + name, kind === 'link' ? 'linked' : folder.origin);
      if (asset instanceof ModelError) report('unreadable_meta', name, asset.message);
      else if (!asset) report('missing_meta', name, 'It has no meta.');
      else (asset.origin === 'linked' ? scan.linked : scan.assets).push(asset);
      if (kind === 'file' && !(asset instanceof ModelError) && asset && isFolder(asset))
        report(
          'unreadable',
          name,
          `${url} is a file with a folder's meta: Git may have checked out a link as text.`,
        );
    }
  }
}

function partOf(main: Asset | undefined, uuid: string): Asset | undefined {
  return !main || main.uuid === uuid ? main : partBy('uuid', main, uuid);
}
