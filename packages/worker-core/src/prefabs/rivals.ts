import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { diffTrees } from '@cocos-mcp/project-model/compare';
import type { SceneTree } from '@cocos-mcp/project-model/tree';
import { componentLabel } from '../lookup/names';

/** Taking only one of "removed the Sprite" and "added a Label" would leave a node with both. */
export function requireNoNewRivals({ classes }: Project, before: SceneTree, after: SceneTree): void {
  for (const change of diffTrees(before, after)) {
    if (change.kind !== 'component_added') continue;
    const { component } = change;
    const base = classes.byId(component.type)?.disallowMultiple;
    const rival =
      base && component.node.components.find((other) => other !== component && classes.isA(other.type, base));
    if (!rival) continue;
    const [one, other] = [component, rival].map((each) => componentLabel(classes, each));
    throw new Refusal(
      'COMPONENT_CONFLICT',
      `${component.node.path} would have both a ${one} and a ${other}.`,
      'Choose the removed and the added component together.',
    );
  }
}
