import type {
  CreateComponentOptions,
  CreateNodeOptions,
  CutNodeOptions,
  MoveArrayOptions,
  RemoveComponentOptions,
  RemoveNodeOptions,
} from '@cocos/creator-types/editor/packages/scene/@types/public';

/** What `query-node-tree` answers. The typings say that its fields are wrapped, and they are not. */
export interface LiveNode {
  uuid: string;
  name: string;
  prefab?: { assetUuid?: string };
  /** `value` is the component's uuid. */
  components?: { type: string; value: string }[];
  children?: LiveNode[];
}

/** A value in the shape that the Inspector sends. */
export interface Dump {
  type: string;
  isArray?: true;
  value: unknown;
}

export interface AssetInfo {
  uuid: string;
  url: string;
  imported: boolean;
  invalid?: boolean;
}

export interface BuilderTask {
  id: string;
  state: 'waiting' | 'processing' | 'success' | 'failure' | 'cancel' | 'none';
  progress: number;
  message?: string;
  detailMessage?: string;
  options?: { outputName?: string; platform?: string; [option: string]: unknown };
}

type Maybe<Value> = Value | null | undefined;

/** Messages that change nothing. */
export interface Queries {
  'scene/query-is-ready'(): boolean;
  'scene/query-scene-mode'(): string;
  'scene/query-current-scene'(): Maybe<string>;
  'scene/query-dirty'(): boolean;
  'scene/query-scene-json'(): Maybe<string>;
  'scene/getdata-prefab'(rootUuid: string): Maybe<string>;
  'scene/query-node-tree'(): Maybe<LiveNode>;
  'scene/query-components'(): { cid: string }[];
  'scene/multi-is-multi-edit-mode'(): boolean;
  'scene/multi-scene-query'(): { uuid: string; dirty: boolean }[];
  'asset-db/query-ready'(): boolean;
  'asset-db/query-asset-info'(urlOrUuid: string): Maybe<AssetInfo>;
  'asset-db/query-asset-meta'(uuid: string): unknown;
  'preview/query-preview-url'(): string;
  'preview/query-connect-num'(): number;
  'builder/query-worker-ready'(): boolean;
  'builder/query-tasks-info'(filter: { type: 'build' }): { list?: BuilderTask[]; free: boolean };
}

/** Messages that change something. Most answers mislead, so they have no type: the state is read instead. */
export interface Commands {
  'scene/open-scene'(uuid: string): void;
  'scene/close-scene'(): void;
  'scene/load-empty-scene'(): void;
  'scene/save-scene'(): void;
  'scene/multi-scene-focus'(uuid: string): void;
  'scene/multi-close-scene'(uuid: string): void;
  'scene/begin-recording'(uuids: string[], options: { auto: false }): string;
  'scene/end-recording'(id: string): void;
  'scene/cancel-recording'(id: string): void;
  'scene/create-node'(options: CreateNodeOptions): Maybe<string | string[]>;
  'scene/duplicate-node'(uuids: string[]): void;
  'scene/remove-node'(options: RemoveNodeOptions): void;
  'scene/set-parent'(options: CutNodeOptions): void;
  'scene/move-array-element'(options: MoveArrayOptions): void;
  'scene/create-component'(options: CreateComponentOptions): void;
  'scene/remove-component'(options: RemoveComponentOptions): void;
  'scene/set-property'(options: { uuid: string; path: string; dump: Dump }): void;
  'asset-db/open-asset'(uuid: string): void;
  /** For folders only: content does not arrive as it was sent. */
  'asset-db/create-asset'(url: string, content: null): void;
  'asset-db/save-asset-meta'(uuid: string, meta: string): void;
  'asset-db/copy-asset'(from: string, to: string): void;
  'asset-db/move-asset'(from: string, to: string): void;
  'asset-db/delete-asset'(url: string): void;
  'asset-db/refresh-asset'(url: string): void;
  'asset-db/reimport-asset'(uuid: string): void;
  'project/change-design-resolution'(): void;
  'preview/reload-terminal'(): void;
  /** 0 busy, 1 queued, 2 bad parameters. */
  'builder/add-task'(options: Record<string, unknown>, wait: false): number;
  'builder/break-task'(id: string): void;
  'builder/remove-task'(id: string): void;
}
