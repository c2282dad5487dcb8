import { attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { layOut } from '@cocos-mcp/project-model/layout';
import { ownProblems, type Silence } from '@cocos-mcp/project-model/rules';
import { nodeOf, type SceneNode, type SceneTree } from '@cocos-mcp/project-model/tree';
import type { Primitive } from '../ports/host';
import type { SceneEdit } from './scene-edit';

type Found = ReturnType<typeof ownProblems>[number];

/** What cannot change how a node is seen. Switching one on shows only the faults that it already had. */
const HARMLESS = /^(name|active|mobility|\w*[cC]olor|\w+Events)$/;

function touchedBy(primitive: Primitive): SceneNode[] {
  if (primitive.op === 'set') return HARMLESS.test(primitive.property) ? [] : [nodeOf(primitive.target)];
  if (primitive.op === 'addComponent') return [primitive.component.node];
  return primitive.op === 'remove' || primitive.op === 'removeComponent' ? [] : [primitive.node];
}

function problemsAround(project: Project, tree: SceneTree, around: SceneNode[]): Found[] {
  if (around.length === 0) return [];
  const { width, height } = project.settings.designResolution();
  return ownProblems(project, layOut(project, tree, [width, height], undefined, { around }));
}

/** Warnings for the UI that an edit leaves unseen or unusable at the design resolution, and that was not so before. */
export function uiWarnings(
  { project, tree, primitives }: SceneEdit,
  before: SceneTree,
  silence: Silence,
): string[] {
  const touched = [...new Set(primitives.flatMap(touchedBy))].filter(
    (node) => !node.removed && node.component('cc.UITransform'),
  );
  const found = attempt(() => problemsAround(project, tree, touched));
  if (found instanceof ModelError) return [`The UI was not checked: ${found.message}`];
  if (found.length === 0) return [];
  const keyOf = ({ kind, object }: Found): string => `${kind} ${object.key}`;
  const earlier = [...touched, ...found.map(({ object }) => object)].flatMap(
    ({ key }) => before.byKey(key) ?? [],
  );
  const known = new Set(problemsAround(project, before, earlier.map(nodeOf)).map(keyOf));
  const added = found.filter((problem) => !known.has(keyOf(problem)));
  return silence
    .filter(added, tree.document.url)
    .map(
      ({ kind, object, message }) =>
        `${object.path} cannot be ${kind === 'unreachable' ? 'used' : 'seen'} properly (${kind}). ${message}`,
    );
}
