import type { SceneObject } from './tree/objects';

/** Something wrong with a project, as the asset index or a rule finds it. */
export interface Problem<Kind extends string = string> {
  kind: Kind;
  message: string;
  /** Creator and the game get by with it. */
  warning?: true;
  /** The asset, not its meta. A rule that is given one file leaves it out. */
  url?: string;
  /** The node or component that has it, and the saved field. */
  object?: SceneObject;
  field?: string;
  /** Its position in the file, from which `check` finds the object. */
  element?: number;
  uuid?: string;
  /** What it clashes with: an asset's url, or a node's id. */
  other?: string;
  /** It rests on a guess at the width of some text. */
  estimated?: true;
  /** Problems of one kind in one file are repeats when this is the same. The message by default. */
  group?: string;
}
