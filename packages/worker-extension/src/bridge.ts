import type { Json } from '@cocos-mcp/project-model';
import type { LogEntry, Screenshot } from '@cocos-mcp/worker-core';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Version } from './file-versions';
import type { PanelChange, PanelState } from './panel/state';

export type SettingScope = 'project' | 'local';

/** What the Worker's thread needs from Electron's main thread, the only one with `Editor`. */
export interface EditorApi {
  request(target: string, message: string, args: unknown[]): Promise<unknown>;
  selected(type: 'node' | 'asset'): string[];
  selectNodes(uuids: string[]): void;
  logsSince(time: number): Promise<LogEntry[]>;
  /** As Creator remembers it, with its defaults. */
  setting(packageName: string, key: string, scope: SettingScope): Promise<Json | undefined>;
  setSetting(packageName: string, key: string, scope: SettingScope, value: Json): Promise<void>;
  startRecording(path: string): void;
  stopRecording(path: string): Version[];
  captureSceneView(): Promise<Screenshot | undefined>;
  openInBrowser(url: string): Promise<void>;
}

/** The broadcasts that the extension listens to. Any of them can be missed, so they are only hints. */
export const BROADCASTS = [
  'scene:ready',
  'scene:close',
  'scene:change-mode',
  'scene:save',
  'asset-db:asset-add',
  'asset-db:asset-change',
  'asset-db:pause',
  'programming:compile-start',
  'programming:compiled',
  'programming:pack-build-end',
] as const;
export type Broadcast = (typeof BROADCASTS)[number];

export interface Hint {
  broadcast: Broadcast;
  time: number;
  /** Of the asset that the asset database announces. */
  uuid?: string;
}

export interface ThreadApi {
  heard(hint: Hint): void;
  panelState(): Promise<PanelState>;
  change(change: PanelChange): Promise<string | undefined>;
  close(): Promise<void>;
}

export interface ThreadData {
  root: string;
  creatorVersion: string;
  /** Creator's own binary, which can run the Manager as Node would. */
  execPath: string;
  editorPid: number;
  /** When Creator started, in epoch milliseconds. */
  startedAt: number;
}

export type Remote<Api> = BirpcReturn<Api, object>;

export interface Port {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (message: unknown) => void): unknown;
}

export function connect<Theirs, Ours extends object>(port: Port, ours: Ours): Remote<Theirs> {
  return createBirpc<Theirs, object>(ours, {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
    // A request that raised a dialog is answered whenever the person is back; callers set their own limits.
    timeout: -1,
  });
}
