import type { EDITOR_LOG_LEVELS } from '@cocos-mcp/contract';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { SceneNode } from '@cocos-mcp/project-model/tree';

export type DirtyPolicy = 'reject' | 'save';

export interface LogEntry {
  level: (typeof EDITOR_LOG_LEVELS)[number];
  message: string;
  stack: string;
  /** In epoch milliseconds. */
  time: number;
}

export interface Screenshot {
  /** In base64. */
  png: string;
  width: number;
  height: number;
}

export interface LoadedDocument {
  /** Absent for an untitled scene. */
  asset?: Asset;
  active: boolean;
  unsaved: boolean;
  diskChanged: boolean;
}

export interface EditorOverview {
  /** `general`, `prefab`, `animation` or `preview`. */
  mode: string;
  documents: LoadedDocument[];
}

export interface BuildRequest {
  platform: string;
  debug?: boolean;
  startScene?: Asset;
}

export interface BuildOutcome {
  status: 'succeeded' | 'failed' | 'cancelled';
  message?: string;
  /** The folder under `build/`, which the builder has the last word on. */
  outputName?: string;
}

export interface BuildPort {
  build(request: BuildRequest, progress: (fraction: number) => void): Promise<BuildOutcome>;
  /** False when no build of ours was running. */
  cancel(): Promise<boolean>;
}

export interface PreviewPort {
  /** On loopback. */
  url(): Promise<URL>;
  /** Opens a page, unless one is known to show this address: that one is reloaded. With `anyPage`, any is. */
  show(url: URL, anyPage: boolean): Promise<'opened' | 'reloaded'>;
}

/** What only an editor can do. */
export interface EditorPort {
  readonly builder: BuildPort;
  readonly preview: PreviewPort;
  overview(): Promise<EditorOverview>;
  /** The nodes are those of the active document. */
  selection(): Promise<{ nodes: SceneNode[]; assets: Asset[] }>;
  /** Of nodes of the active document. Those that the hierarchy does not show are left out. */
  select(nodes: SceneNode[]): Promise<void>;
  /** Runs the work, then puts the person back in their document with their selection. Says so if it could not. */
  keepingPlace(work: () => Promise<void>): Promise<string[]>;
  open(asset: Asset, policy: DirtyPolicy): Promise<void>;
  close(asset: Asset, policy: DirtyPolicy): Promise<void>;
  /** The policy is for the other documents that saving would leave or refresh. */
  preflightSave(asset: Asset, policy: DirtyPolicy): Promise<void>;
  /** False when it did not reach the disk. */
  save(asset: Asset, policy: DirtyPolicy): Promise<boolean>;
  /** Leaves no document unsaved or marked as such. */
  saveAll(policy: DirtyPolicy): Promise<void>;
  /** The loaded documents at or under the url whose files have changed. */
  outdated(url: string): Promise<Asset[]>;
  /** Refuses as `reload` would, and answers with what the person would lose by it. */
  preflightReload(documents: Asset[], policy: DirtyPolicy): Promise<string[]>;
  /** Imports what has changed at or under the url, with these documents closed meanwhile. */
  reload(url: string, documents: Asset[], policy: DirtyPolicy): Promise<void>;
  logs(since: number): Promise<LogEntry[]>;
  screenshot(): Promise<Screenshot>;
}
