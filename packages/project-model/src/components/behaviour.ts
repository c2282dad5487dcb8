import type { Project } from '../project/project';
import type { Fields, SceneNode } from '../tree/objects';

/** What is particular to one class of component. */
export interface ComponentBehaviour {
  type: string;
  /** The properties that Creator may change as it adds one. Each is saved as `_<name>`. */
  adjustedByCreator: readonly string[];
  /** The values, by property, that fit a new one to its node. Text says why they cannot be known. */
  fit?(node: SceneNode, project: Project): Fields | string | undefined;
}
