import { Refusal } from '@cocos-mcp/contract';
import type { Json } from '@cocos-mcp/project-model';
import type { ValueType } from '@cocos-mcp/project-model/classes';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { SceneComponent, SceneNode, SceneObject, SceneTree, Value } from '@cocos-mcp/project-model/tree';
import type { Seen } from '../disk/seen';
import type { DirtyPolicy, EditorPort } from './editor';

export type { DirtyPolicy };

/**
 * One step of an edit, for a host that cannot simply store the planned file. Objects belong to the planned
 * tree, which shows the end of the whole edit; one that existed before has the same `key` in the earlier tree.
 */
export type Primitive =
  /** As the parent's last child, with no components unless it is an instance. */
  | { op: 'create'; node: SceneNode; parent: SceneNode; name: string; prefabUuid?: string }
  /** As the last child of the source's parent. `copies` maps each object of the source to its copy. */
  | {
      op: 'duplicate';
      node: SceneNode;
      source: SceneNode;
      copies: Map<SceneObject, SceneObject>;
      /** The fields of those objects at this step, as later steps may change them. */
      copied: Map<SceneObject, SceneObject['fields']>;
    }
  | { op: 'remove'; node: SceneNode }
  /** Keeps the local transform. */
  | { op: 'move'; node: SceneNode; parent: SceneNode; index: number }
  /** Required components come first, as steps of their own. */
  | { op: 'addComponent'; component: SceneComponent }
  | { op: 'removeComponent'; component: SceneComponent }
  /** `property` is the Inspector's name; nested objects in the values have saved names. */
  | { op: 'set'; target: SceneObject; property: string; type: ValueType; value: Value; previous: Value };

export interface DocumentWrite {
  asset: Asset;
  /** What the plan started from. */
  before: SceneTree;
  /** The file as it should be afterwards. */
  after: CocosDocument;
  /** Absent when the edit can only be stored as a file, so that an editor has to close the document first. */
  primitives?: Primitive[];
}

export interface WriteReceipt {
  /** False when the change is in the editor but was not saved. */
  saved: boolean;
  /** The document has changes that the write did not make. */
  editedMeanwhile?: boolean;
  warnings?: string[];
}

export interface ProjectFile {
  path: string;
  /** The url of the asset that it is, or is the meta of. A settings file has none. */
  asset?: string;
}

/** May answer with warnings of what the write costs the person, such as an undo history. */
export type Preflight = Promise<void> | Promise<string[]>;

/**
 * Each resolves once the asset is imported. None reports success: the pipeline reads back.
 * `seen` is what the plan saw of the files. What another program has saved since must not be replaced or removed.
 */
export interface AssetPort {
  /** Makes missing parent folders too; null content makes a folder. An editor picks its own uuid. */
  create(url: string, content: string | Uint8Array | null, uuid?: string, seen?: Seen): Promise<void>;
  save(url: string, content: string | Uint8Array, seen: Seen): Promise<void>;
  /** Replaces the meta, and imports the asset again. */
  saveMeta(url: string, text: string, seen: Seen): Promise<void>;
  /** The copy and all inside it get new uuids. Makes missing parent folders. */
  copy(from: string, to: string, policy: DirtyPolicy, seen: Seen): Promise<void>;
  /** Keeps uuids. Makes missing parent folders. */
  move(from: string, to: string, policy: DirtyPolicy, seen: Seen): Promise<void>;
  remove(url: string, policy: DirtyPolicy, seen: Seen): Promise<void>;
  /** Replaces a file that may not be readable, as in a merge. An editor closes its document meanwhile. */
  replace(file: ProjectFile, content: Uint8Array, policy: DirtyPolicy, seen: Seen): Promise<void>;
  /** Takes in what other programs wrote at or under the url. A meta that is there keeps its uuid. */
  refresh(url: string): Promise<void>;
  /** Refuses an operation on the url if an editor would lose work or raise a dialog. Changes nothing. */
  preflight(
    operation: 'copy' | 'move' | 'remove' | 'replace' | 'refresh',
    url: string,
    policy: DirtyPolicy,
  ): Preflight;
  /** The documents whose live copy may differ from their file. */
  loaded(): Promise<Asset[]>;
  /** Values by dotted key, for the package's `settingsFile`. Resolves once they are on disk. */
  saveSettings(packageName: string, values: Record<string, Json>, seen: Seen): Promise<void>;
}

/**
 * Where documents live: plain files, or an editor that is slow, holds unsaved state and sometimes lies.
 * A write that throws `REVISION_CONFLICT`, `DOCUMENT_DIRTY` or `DISK_CHANGED` has changed nothing, and one
 * that throws `TIMEOUT` has an unknown outcome.
 */
export interface Host {
  readonly mode: 'headless' | 'creator';
  readonly assets: AssetPort;
  readonly editor?: EditorPort;
  /** The document as it is now: an editor's live copy, or else the file. */
  show(asset: Asset): Promise<CocosDocument>;
  /** Refuses a write that would lose work or raise a dialog. Changes nothing. */
  preflight(write: DocumentWrite, policy: DirtyPolicy): Preflight;
  /** Carries the write out, and saves it. */
  write(write: DocumentWrite, policy: DirtyPolicy): Promise<WriteReceipt>;
}

export function requireEditor({ editor }: Host, action: string = 'This action'): EditorPort {
  if (editor) return editor;
  throw new Refusal(
    'EDITOR_REQUIRED',
    `${action} needs Cocos Creator, and this project is served headless.`,
    'Ask the person to open the project in Creator, then call system_control wait_for_project.',
  );
}
