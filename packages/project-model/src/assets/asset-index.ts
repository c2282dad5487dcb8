import { join, sep } from 'node:path';
import type { JsonObject } from '../json';
import { type Epoch, FileCache, oncePerEpoch } from '../project/file-cache';
import { builtinAsset } from './builtin';
import { FolderCache } from './folder-cache';
import { assetOfMeta, mainUuid, parseMeta, withSubAssets } from './metas';
import { extensionMounts, type Mount, projectMount } from './mounts';
import { ASSETS_URL, guardedPath, isHidden, realPathOf } from './paths';
import type { Asset, AssetIndex, MetaProblem } from './types';

const META = '.meta';

interface Scan {
  assets: Asset[];
  problems: MetaProblem[];
}

/** What is known about the disk until the next refresh. */
interface Checked {
  byUrl: Map<string, Asset | undefined>;
  scan?: Scan;
}

export class ProjectAssets implements AssetIndex {
  private readonly folders = new FolderCache();
  private readonly metas = new Map<string, FileCache<Asset>>();
  /** Where each uuid was last seen: a hint until a scan of this epoch has confirmed it. */
  private lastSeen = new Map<string, Asset>();
  private assumed = new Map<string | undefined, Asset>();
  private readonly checked: () => Checked;
  private readonly own: () => Mount;
  private readonly extensions: () => Mount[];

  constructor(
    private readonly root: string,
    private readonly clock: Epoch,
  ) {
    this.checked = oncePerEpoch(clock, () => ({ byUrl: new Map() }));
    this.own = oncePerEpoch(clock, () => projectMount(root));
    this.extensions = oncePerEpoch(clock, () => extensionMounts(root));
  }

  byUuid(uuid: string): Asset | undefined {
    const builtin = builtinAsset(uuid);
    if (builtin) return builtin;
    const main = this.mainByUuid(mainUuid(uuid));
    return !main || main.uuid === uuid ? main : withSubAssets(main).find((asset) => asset.uuid === uuid);
  }

  byUrl(url: string): Asset | undefined {
    if (url.startsWith('db://internal/')) return builtinAsset(url);
    const { byUrl } = this.checked();
    if (!byUrl.has(url)) byUrl.set(url, this.readFileAsset(url) ?? this.subAssetByUrl(url));
    return byUrl.get(url);
  }

  find(reference: string): Asset | undefined {
    if (!/[/\\]|^\.\.$/.test(reference)) return this.byUuid(reference);
    const url = reference.replace(/\/$/, '');
    const asset = this.byUrl(url);
    const elsewhere = url.startsWith('db://internal/') || this.mountOf(url)?.origin === 'extension';
    if (!asset && (!elsewhere || url.includes('..'))) this.pathOf(reference);
    return asset;
  }

  all(): readonly Asset[] {
    return this.scan().assets;
  }

  mounts(): Mount[] {
    return [this.own(), ...this.extensions()];
  }

  problems(): readonly MetaProblem[] {
    return this.scan().problems;
  }

  assume(metas: ReadonlyMap<string, JsonObject>): void {
    const assets = [...metas].map(([url, meta]) =>
      assetOfMeta(meta, { url, path: this.fileAt(url), origin: 'project' }),
    );
    this.assumed = new Map(assets.map((asset) => [asset.path, asset]));
    Object.assign(this.checked(), { byUrl: new Map(), scan: undefined });
  }

  /** The real path tells at once that the file exists, is spelt this way and is behind no link. */
  fileAt(url: string): string | undefined {
    const mount = this.mountOf(url);
    if (!mount || url.includes('\\') || isHidden(url)) return undefined;
    const below = url.slice(mount.url.length).replaceAll('/', sep);
    return realPathOf(mount.path + below) === mount.realPath + below ? mount.path + below : undefined;
  }

  files(matches: (name: string) => boolean): Map<string, string> {
    const found = new Map<string, string>();
    const visit = (folder: string, url: string): void => {
      for (const entry of this.folders.entries(folder)) {
        const { name } = entry;
        if (entry.isDirectory()) visit(folder + sep + name, `${url}/${name}`);
        else if (entry.isFile() && matches(name)) found.set(`${url}/${name}`, folder + sep + name);
      }
    };
    for (const mount of this.mounts()) visit(mount.path, mount.url);
    return found;
  }

  pathOf(url: string): string {
    return guardedPath(this.root, url);
  }

  private mainByUuid(uuid: string): Asset | undefined {
    const hint = this.lastSeen.get(uuid);
    if (this.checked().scan) return hint;
    const current = hint && this.byUrl(hint.url);
    if (current?.uuid === uuid) return current;
    this.scan();
    return this.lastSeen.get(uuid);
  }

  private mountOf(url: string): Mount | undefined {
    if (url.startsWith(`${ASSETS_URL}/`)) return this.own();
    return this.extensions().find((mount) => url.startsWith(`${mount.url}/`));
  }

  /** A frame in an atlas can have a slash in its name, so its file may be several names up. */
  private subAssetByUrl(url: string): Asset | undefined {
    for (let end = url.lastIndexOf('/'); end > 'db://'.length; end = url.lastIndexOf('/', end - 1)) {
      const holder = this.readFileAsset(url.slice(0, end));
      if (holder) return withSubAssets(holder).find((asset) => asset.url === url);
    }
    return undefined;
  }

  private readFileAsset(url: string): Asset | undefined {
    const [mount, path] = [this.mountOf(url), this.fileAt(url)];
    const asset = mount && path ? this.readMeta(mount, path) : undefined;
    if (!asset || asset instanceof Error) return undefined;
    if (!this.lastSeen.has(asset.uuid)) this.lastSeen.set(asset.uuid, asset);
    return asset;
  }

  private readMeta(mount: Mount, path: string): Asset | Error | undefined {
    try {
      return this.metasOf(mount).get(path + META) ?? this.assumed.get(path);
    } catch (error) {
      return error as Error;
    }
  }

  private metasOf(mount: Mount): FileCache<Asset> {
    const key = mount.origin === 'project' ? mount.url : mount.url + mount.path;
    const known = this.metas.get(key);
    if (known) return known;
    const parse = (text: string, metaPath: string): Asset => {
      const path = metaPath.slice(0, -META.length);
      const url = mount.url + path.slice(mount.path.length).replaceAll(sep, '/');
      return assetOfMeta(parseMeta(text, url), { url, path, origin: mount.origin });
    };
    const cache = new FileCache(this.clock, parse, 1024 * 1024 * 1024);
    this.metas.set(key, cache);
    return cache;
  }

  private scan(): Scan {
    const checked = this.checked();
    if (checked.scan) return checked.scan;
    const scan: Scan = { assets: [], problems: [] };
    for (const mount of this.mounts()) this.scanFolder(mount, mount.path, mount.url, scan);
    scan.assets.sort((a, b) => (a.url < b.url ? -1 : 1));
    this.lastSeen = new Map();
    for (const asset of scan.assets) {
      checked.byUrl.set(asset.url, asset);
      const first = this.lastSeen.get(asset.uuid);
      if (first) scan.problems.push(duplicateProblem(asset, first));
      else this.lastSeen.set(asset.uuid, asset);
    }
    checked.scan = scan;
    return scan;
  }

  private scanFolder(mount: Mount, folder: string, folderUrl: string, scan: Scan): void {
    const entries = this.folders.entries(folder);
    const names = new Set(entries.map((entry) => entry.name));
    for (const entry of entries) {
      const isMeta = entry.name.endsWith(META) && !entry.isDirectory();
      const name = isMeta ? entry.name.slice(0, -META.length) : entry.name;
      if (isMeta && names.has(name)) continue;
      const [url, path] = [`${folderUrl}/${name}`, folder + sep + name];
      if (isMeta) {
        scan.problems.push({ kind: 'orphan_meta', url, path, message: 'The meta has no file beside it.' });
      } else if (entry.isSymbolicLink()) {
        scan.problems.push({ kind: 'symlink', url, path, message: 'Symbolic links are not followed.' });
      } else {
        const asset = names.has(name + META) ? this.readMeta(mount, path) : this.assumed.get(path);
        if (!asset) scan.problems.push({ kind: 'missing_meta', url, path, message: 'It has no meta.' });
        else if (asset instanceof Error) {
          scan.problems.push({ kind: 'unreadable_meta', url, path, message: asset.message });
        } else scan.assets.push(asset);
        if (entry.isDirectory()) this.scanFolder(mount, join(folder, name), url, scan);
      }
    }
  }
}

function duplicateProblem({ url, path = '', uuid }: Asset, first: Asset): MetaProblem {
  return {
    kind: 'duplicate_uuid',
    url,
    path,
    uuid,
    other: first.url,
    message: `It has the uuid of ${first.url}.`,
  };
}
