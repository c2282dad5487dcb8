import type { SameObject, SceneNode, SceneObject, SceneTree } from '@cocos-mcp/project-model/tree';
import { differences } from './differences';

/** Whether the live document has a change that was not there before, and that no part of the plan explains. */
export function hasUnplannedChange(live: SceneTree, before: SceneTree, planned: SceneTree): boolean {
  const isNew = (object: SceneObject): boolean => before.byKey(object.key) === undefined;
  if (planned.root.objects().some((object) => !isNew(object) && !live.byKey(object.key))) return true;
  const gainsMore = (node: SceneNode): boolean => {
    const plan = planned.byKey(node.key) as SceneNode | undefined;
    // A new component can bring others, and children too.
    if (!plan || isNew(node) || plan.components.some(isNew)) return false;
    return (
      node.components.some(isNew) || node.children.filter(isNew).length > plan.children.filter(isNew).length
    );
  };
  if (live.nodes().some(gainsMore)) return true;
  // The editor gives new objects other ids than the plan did.
  const same: SameObject = (a, b) => a.key === b.key || (isNew(a) && isNew(b));
  const offPlan = differences(live, planned, { same });
  // So a node under a new parent seems to be somewhere else than planned.
  for (const { key, parent } of live.nodes()) {
    const plannedParent = (planned.byKey(key) as SceneNode | undefined)?.parent;
    if (parent && plannedParent && isNew(parent) && isNew(plannedParent)) offPlan.delete(`${key} moved`);
  }
  return [...differences(live, before)].some((label) => offPlan.has(label) && !label.endsWith(' exists'));
}
