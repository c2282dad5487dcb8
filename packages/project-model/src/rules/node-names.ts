// Finding nodes by name, as the engine does, for the rules that follow paths.
import { escaped } from '../scripts/script-facts';
import type { SceneNode } from '../tree/objects';
import type { ProjectInput } from './rule';

const READS_A_NAME = String.raw`(?<!(find|getChildBy\w+|getComponent\w*|ccclass|loadScene)\(\s*)`;

/** Whether a node's content is in a model that is not imported, or in a prefab that is gone. */
export function isUnseen(node: SceneNode): boolean {
  return node.instance !== undefined && node.instance.content !== 'expanded';
}

/** The node at a path, or the first name on it that leads nowhere. Nothing when that cannot be told. */
export function nodeAt(start: SceneNode, path: string): SceneNode | string | undefined {
  let node = start;
  for (const name of path.split('/').filter(Boolean)) {
    const child = node.children.find((each) => each.name === name);
    if (!child) return isUnseen(node) || node.children.some(isUnseen) ? undefined : name;
    node = child;
  }
  return node;
}

/** Whether the game may make a node of this name: a prefab has it, or a script spells it other than to look for it. */
export function mayBeMade({ project, scripts }: ProjectInput, name: string): boolean {
  const stem = name.replace(/[\d_-]+$/, '');
  const numbered = stem === name ? '' : `|${escaped(stem)}[_-]?(['"]\\s*\\+|\\$\\{)`;
  return (
    scripts.anyMatches(`${READS_A_NAME}['"\`](${escaped(name)}['"\`]${numbered})`) ||
    project.assets.files((file) => file === `${name}.prefab`).size > 0
  );
}
