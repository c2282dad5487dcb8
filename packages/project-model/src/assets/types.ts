import type { JsonObject } from '../json';

export interface Asset {
  /** With `@subId` for a sub-asset. */
  uuid: string;
  /** `db://assets/a.png`, and `db://assets/a.png/spriteFrame` for a sub-asset. */
  url: string;
  /** On disk; a sub-asset has its parent's, and a built-in asset has none. */
  path?: string;
  importer: string;
  /** The class that it loads as, such as `cc.SpriteFrame`. */
  type: string;
  /** Built-in and extension assets are read-only. */
  origin: 'project' | 'extension' | 'builtin';
  userData: JsonObject;
  parent?: Asset;
  subAssets: Asset[];
}

/** Something in an asset folder that keeps a file from being an asset of its own. */
export interface MetaProblem {
  kind: 'missing_meta' | 'orphan_meta' | 'unreadable_meta' | 'duplicate_uuid' | 'symlink';
  /** Of the asset, not of its meta. */
  url: string;
  path: string;
  message: string;
  /** For `duplicate_uuid`: the uuid, and the url of the asset that it resolves to. */
  uuid?: string;
  other?: string;
}

/** Lookups check the disk, at most once between two `Project.refresh` calls, so they are never stale. */
export interface AssetIndex {
  byUuid(uuid: string): Asset | undefined;
  byUrl(url: string): Asset | undefined;
  /** By url or uuid. Throws `PATH_OUTSIDE_PROJECT` for a url that leaves the project. */
  find(reference: string): Asset | undefined;
  /** The project's and its extensions' assets, without sub-assets, in url order. */
  all(): readonly Asset[];
  /** `db://assets`, and the folders that extensions add. */
  mounts(): readonly { url: string; path: string }[];
  problems(): readonly MetaProblem[];
  /** Takes these metas, by url, for those of files that have none, until the next call. For planning an import. */
  assume(metas: ReadonlyMap<string, JsonObject>): void;
  /** The path of a file or folder that exists, with or without a meta. */
  fileAt(url: string): string | undefined;
  /** Paths by url of the files whose name matches, with or without a meta. Reads no meta. */
  files(matches: (name: string) => boolean): Map<string, string>;
  /**
   * Where a `db://assets` url is or would be on disk. Refuses `..`, absolute paths, backslashes, symlinks,
   * hidden names, and a name that differs only in case from one that exists.
   */
  pathOf(url: string): string;
}
