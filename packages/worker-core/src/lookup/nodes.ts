import { didYouMean, nearestName, Refusal } from '@cocos-mcp/contract';
import type { ClassInfo, ClassRegistry } from '@cocos-mcp/project-model/classes';
import { propertiesOfClass } from '@cocos-mcp/project-model/components';
import {
  childrenOnPath,
  type SceneComponent,
  type SceneNode,
  type SceneTree,
} from '@cocos-mcp/project-model/tree';
import { listText } from '../lists';
import { className, componentLabel, shortClassName } from './names';

const MAX_CANDIDATES = 8;

/** Names may hold `/` themselves, so a path is matched against them and never split. */
function descend(node: SceneNode, path: string, found: SceneNode[] = []): SceneNode[] {
  for (const child of childrenOnPath(node, path)) {
    if (path === child.name) found.push(child);
    else descend(child, path.slice(child.name.length + 1), found);
  }
  return found;
}

function relativeTo(node: SceneNode | undefined, path: string): SceneNode[] {
  const [, dots, rest] = /^(\.\.?)(?:\/(.*))?$/s.exec(path) ?? [];
  if (!node) return [];
  if (dots === undefined) return descend(node, path);
  const start = dots === '..' ? node.parent : node;
  return rest ? relativeTo(start, rest) : start ? [start] : [];
}

/** A prefab's paths start with its root's name, which may be left out. */
function absolute({ root }: SceneTree, path: string): SceneNode[] {
  if (path === '/' || (!root.isScene && path === root.name)) return [root];
  const below =
    !root.isScene && path.startsWith(`${root.name}/`) ? descend(root, path.slice(root.name.length + 1)) : [];
  return below.length > 0 ? below : descend(root, path);
}

function listed(nodes: SceneNode[]): string {
  return listText(nodes, MAX_CANDIDATES, (node) => `${node.id} (${node.path})`);
}

/** By id or path. With a `holder`, the path may start with `.` or `..`. */
export function nodesNamed(tree: SceneTree, reference: string, holder?: SceneNode): SceneNode[] {
  const byId = tree.byId(reference);
  if (byId) return [byId];
  const found =
    holder && /^\.\.?(\/|$)/.test(reference) ? relativeTo(holder, reference) : absolute(tree, reference);
  return found.length === 0 && /^\/|^$/.test(reference) ? absolute(tree, reference.slice(1) || '/') : found;
}

export function findNode(tree: SceneTree, reference: string, holder?: SceneNode): SceneNode {
  const found = nodesNamed(tree, reference, holder);
  if (found.length === 1) return found[0] as SceneNode;
  const quoted = JSON.stringify(reference);
  if (found.length > 1)
    throw new Refusal('AMBIGUOUS_NODE', `${quoted} could be ${listed(found)}.`, 'Use one of these ids.');
  const nodes = tree.nodes();
  const name = nearestName(
    reference.slice(reference.lastIndexOf('/') + 1),
    new Set(nodes.map((node) => node.name)),
  );
  const similar = /^n\d{9}$/.test(reference) ? [] : nodes.filter((node) => node.name === name);
  throw new Refusal(
    'NODE_NOT_FOUND',
    `${tree.document.url} has no node ${quoted}.${similar.length > 0 ? ` Did you mean ${listed(similar)}?` : ''}`,
    'scene_query tree',
  );
}

/** Splits `BoxCollider#1`. */
export function parseComponentName(label: string): { name: string; place: number } {
  const [, name = label, place = '0'] = /^(.*)#(\d+)$/s.exec(label) ?? [];
  return { name, place: Number(place) };
}

export function findClass(classes: ClassRegistry, name: string): ClassInfo {
  const found = classes.find(name);
  // `cc.Label` always reaches the engine's class, so a bare name is the script's.
  const scripts = found.filter((info) => info.script);
  const [first, ...others] = scripts.length > 0 ? scripts : found;
  if (first && others.length === 0) return first;
  if (first) {
    const choices = found.map((info) => info.script?.url ?? info.name).join(', ');
    throw new Refusal(
      'UNKNOWN_CLASS',
      `${JSON.stringify(name)} could be any of ${choices}. Give one of these.`,
    );
  }
  const known = classes.components().map((info) => shortClassName(classes, info.id));
  throw new Refusal(
    'UNKNOWN_CLASS',
    `There is no class ${JSON.stringify(name)}.${didYouMean(name.replace(/^cc\./, ''), known)}`,
    'scene_query describe_class with no class lists them.',
  );
}

/** Whether a node or any component has a property of this name. */
export function namesProperty(classes: ClassRegistry, name: string): boolean {
  return [...classes.components(), findClass(classes, 'cc.Node')].some((info) =>
    propertiesOfClass(classes, info).find(name),
  );
}

/**
 * Whether a key among a node's values is a component's name. A script's class may be named as a property is, such as
 * `enemy` or `玩家`, and then the property comes first.
 */
export function namesComponent(classes: ClassRegistry, key: string): boolean {
  const { name } = parseComponentName(key);
  const found = classes.find(name).filter(({ kind }) => kind === 'component');
  if (/^(\w+\.)?[A-Z]\w*$/.test(name)) return found.length > 0;
  return found.some((info) => info.script && info.name === name) && !namesProperty(classes, name);
}

/** The node's components that a name without `#` means: by their own class, or else by a base class. */
export function componentsNamed(
  classes: ClassRegistry,
  node: SceneNode,
  name: string,
  orSubclass: boolean = false,
): SceneComponent[] {
  const exact = node.components.filter(({ type }) => type === name || className(classes, type) === name);
  if (exact.length > 0) return exact;
  const short = node.components.filter(({ type }) => className(classes, type) === `cc.${name}`);
  if (short.length > 0) return short;
  const ids = classes.find(name).map(({ id }) => id);
  return node.components.filter(({ type }) =>
    ids.some((id) => (orSubclass ? classes.isA(type, id) : type === id)),
  );
}

export function findComponent(classes: ClassRegistry, node: SceneNode, label: string): SceneComponent {
  const { name, place } = parseComponentName(label);
  const named = componentsNamed(classes, node, name, true);
  if (named[place]) return named[place];
  if (named.length === 0) findClass(classes, name);
  const labels = node.components.map((component) => componentLabel(classes, component));
  throw new Refusal(
    'COMPONENT_NOT_FOUND',
    `${node.path} has no ${label}. It has ${labels.join(', ') || 'no components'}.`,
    'Add it with the add_component op, or with scene_edit apply.',
  );
}
