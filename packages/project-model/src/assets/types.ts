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
