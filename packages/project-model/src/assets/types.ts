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
  /** Only the project's own can change. One that is `linked` is behind a symbolic link. */
  origin: 'project' | 'extension' | 'linked' | 'builtin';
  userData: JsonObject;
  parent?: Asset;
  subAssets: Asset[];
}

/** Something in an asset folder that keeps a file from being an asset of its own, or a folder from being read. */
export interface IndexProblem {
  kind:
    | 'missing_meta'
    | 'orphan_meta'
    | 'unreadable_meta'
    | 'meta_case'
    | 'duplicate_uuid'
    | 'symlink'
    | 'unreadable';
  /** Of the asset, not of its meta. */
  url: string;
  path: string;
  message: string;
  /** For `duplicate_uuid`: the uuid, and the url of the asset that it resolves to. */
  uuid?: string;
  other?: string;
  /** It is behind a symbolic link. */
  linked?: boolean;
}
