import { engineClass } from '../classes/engine';
import { memoized } from '../maps';
import type { Project } from '../project/project';
import type { Pair } from '../space/bounds';
import { nodeOf, type SceneNode } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { forEachReference } from '../tree/values';
import { readFont } from './fonts';
import { UiNode, type UiScope } from './ui-node';

interface UiTree {
  /** The scene, which is not itself UI. */
  root: UiNode;
  nodes: Map<SceneNode, UiNode>;
  /** The root of a prefab that was given a Canvas. */
  wrappedRoot?: UiNode;
}

function nodesUsedByScripts(tree: SceneTree): Set<SceneNode> {
  const used = new Set<SceneNode>();
  for (const node of tree.nodes()) {
    for (const { type, fields } of node.components) {
      if (engineClass(type)) continue;
      used.add(node);
      forEachReference(fields, (target) => typeof target !== 'string' && used.add(nodeOf(target)));
    }
  }
  return used;
}

function scopeOf(project: Project, tree: SceneTree): UiScope {
  let scripted: Set<SceneNode> | undefined;
  return {
    nodes: new Map(),
    assets: project.assets,
    fontOf: memoized((uuid) => readFont(project, uuid)),
    lineageOf: memoized((type) => project.classes.lineage(type)),
    usedByScript(node) {
      scripted ??= nodesUsedByScripts(tree);
      return scripted.has(node);
    },
  };
}

/** Before 3.8.2, a Label's outline and shadow were components with fields of their own. */
function adoptLabelEffects(node: UiNode): void {
  const label = node.component('cc.Label');
  for (const effect of label ? ['Outline', 'Shadow'] : []) {
    const old = node.component(`cc.Label${effect}`);
    if (!old) continue;
    label?.set(`_enable${effect}`, true);
    for (const field of ['Color', 'Width', 'Offset'])
      label?.set(`_${effect.toLowerCase()}${field}`, old.value(`_${field.toLowerCase()}`));
  }
}

/** These place, size or judge a node by its siblings. */
const GROUPS = [
  'Layout',
  'ScrollView',
  'PageView',
  'Button',
  'Toggle',
  'Slider',
  'ProgressBar',
  'EditBox',
].map((name) => `cc.${name}`);

/** The nodes that decide where some others end up: their groups, what is above those, and the cameras. */
function surroundings(tree: SceneTree, nodes: SceneNode[]): Set<SceneNode> {
  const kept = new Set<SceneNode>();
  const tops = new Set(tree.nodesWith('cc.Camera'));
  for (const node of nodes) {
    let top = node;
    for (let step = node.parent; step; step = step.parent)
      if (step.components.some(({ type }) => GROUPS.includes(type))) top = step;
    tops.add(top);
  }
  for (const top of tops) {
    for (const node of top.subtree()) kept.add(node);
    for (let step = top.parent; step; step = step.parent) kept.add(step);
  }
  return kept;
}

/** A prefab without a Canvas is put under one that fills the screen, as a game would do. */
export function buildUiTree(project: Project, tree: SceneTree, visible: Pair, around?: SceneNode[]): UiTree {
  const scope = scopeOf(project, tree);
  const kept = around && surroundings(tree, around);
  const copy = (source: SceneNode, parent: UiNode | undefined): UiNode => {
    const node = new UiNode(source, parent, scope);
    adoptLabelEffects(node);
    for (const child of source.children) if (kept?.has(child) ?? true) copy(child, node);
    return node;
  };
  if (tree.root.isScene) return { root: copy(tree.root, undefined), nodes: scope.nodes };
  const root = new UiNode(undefined, undefined, scope);
  const has = (id: string): boolean =>
    tree.nodes().some(({ components }) => components.some(({ type }) => scope.lineageOf(type).includes(id)));
  if (has('cc.Canvas') && has('cc.Camera')) {
    copy(tree.root, root);
    return { root, nodes: scope.nodes };
  }
  const canvas = new UiNode(undefined, root, scope);
  canvas.hasSize = canvas.inRenderRoot = true;
  canvas.size = [...visible];
  canvas.position = [visible[0] / 2, visible[1] / 2];
  return { root, nodes: scope.nodes, wrappedRoot: copy(tree.root, canvas) };
}
