import type { SceneObject } from '../tree/objects';

export type FindingKind =
  | 'missing_asset'
  | 'missing_script'
  | 'broken_handler'
  | 'stale_override'
  | 'duplicate_uuid'
  | 'missing_meta'
  | 'orphan_meta'
  | 'malformed_prefab'
  | 'bad_reference'
  | 'unreadable';

/** One fault in one file. */
export interface Finding {
  kind: FindingKind;
  /** Creator and the game get by with it. */
  warning?: true;
  asset: string;
  /** The node or component that has it, and the saved field. */
  object?: SceneObject;
  field?: string;
  uuid?: string;
  message: string;
  /** Findings of one kind in one file are repeats when this is the same. The message by default. */
  group?: string;
}

export type Fault = Omit<Finding, 'asset'>;
