import type { SceneObject } from './tree/objects';

/** Something wrong with a project, as the asset index or a rule finds it. */
export interface Problem<Kind extends string = string> {
  kind: Kind;
  message: string;
  /** What to do about it, where that is more than the usual cure for its kind. */
  cure?: string;
  /** Creator and the game get by with it. */
  warning?: true;
  /** The asset, not its meta. A rule that is given one file leaves it out. */
  url?: string;
  /** The node or component that has it, and the saved field. */
  object?: SceneObject;
  field?: string;
  /** Its position in the file, from which `check` finds the object. */
  element?: number;
  /** In a script. */
  line?: number;
  uuid?: string;
  /** What it clashes with: an asset's url, or a node's id. */
  other?: string;
  /** It is of a prefab, and is no fault if the prefab's instances make up for it. */
  unlessInstanced?: true;
  /** It is as often meant as not, so it is told only when a write brings it about or its object is read. */
  mayBeMeant?: true;
  /** It rests on a guess at the width of some text. */
  estimated?: true;
  /** Problems of one kind in one file are repeats when this is the same. The message by default. */
  group?: string;
}
