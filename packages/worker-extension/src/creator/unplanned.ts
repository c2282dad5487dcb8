import { differences, overlap, type SameObject } from '@cocos-mcp/project-model/compare';
import type { SceneNode, SceneObject, SceneTree } from '@cocos-mcp/project-model/tree';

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
  const hasNewParent = (tree: SceneTree, key: string): boolean => {
    const parent = (tree.byKey(key) as SceneNode | undefined)?.parent;
    return parent !== undefined && isNew(parent);
  };
  return overlap(differences(live, before), offPlan).some(({ key, aspect }) =>
    aspect === 'place' ? !hasNewParent(live, key) || !hasNewParent(planned, key) : aspect === 'value',
  );
}
