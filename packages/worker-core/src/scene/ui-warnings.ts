import type { Project } from '@cocos-mcp/project-model';
import { layOut } from '@cocos-mcp/project-model/layout';
import { type Silence, visibilityProblems } from '@cocos-mcp/project-model/rules';
import type { SceneNode, SceneTree } from '@cocos-mcp/project-model/tree';
import type { Primitive } from '../ports/host';

function createdBy(primitive: Primitive): SceneNode[] {
  if (primitive.op === 'create' || primitive.op === 'duplicate') return primitive.node.subtree();
  return primitive.op === 'addComponent' ? [primitive.component.node] : [];
}

/** Warnings for the UI that an edit creates and that a player could not see at the design resolution. */
export function hiddenUiWarnings(
  project: Project,
  tree: SceneTree,
  primitives: readonly Primitive[],
  silence: Silence,
): string[] {
  const created = new Set<SceneNode | undefined>(
    primitives.flatMap(createdBy).filter((node) => node.component('cc.UITransform')),
  );
  if (created.size === 0) return [];
  const { width, height } = project.settings.designResolution();
  const layout = layOut(project, tree, [width, height]);
  const nodes = layout.nodes.filter(({ source }) => created.has(source));
  return silence
    .filter(visibilityProblems(project, { ...layout, nodes }), tree.document.url)
    .map(({ kind, object, message }) => `${object.path} cannot be seen properly (${kind}). ${message}`);
}
