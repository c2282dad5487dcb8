import * as cc from 'cc';
import { Failure } from '../failure';

const ids = new WeakMap<cc.Node, string>();
let lastId = 0;

/** A node's uuid is long in a preview and differs in a build, so live nodes are numbered as they are first seen. */
export function idOf(node: cc.Node): string {
  if (!ids.has(node)) ids.set(node, `#${++lastId}`);
  return ids.get(node) as string;
}

export function currentScene(): cc.Scene {
  const scene = cc.director.getScene();
  if (!scene) throw new Failure('PROJECT_NOT_READY', 'No scene is running yet.', 'game_query logs');
  return scene;
}

export function pathOf(node: cc.Node): string {
  return node.parent?.parent ? `${pathOf(node.parent)}/${node.name}` : node.name;
}

interface Visit {
  node: cc.Node;
  level: number;
}

/** Depth-first. */
export function visit(roots: readonly cc.Node[], depth: number = Number.POSITIVE_INFINITY): Visit[] {
  const visits: Visit[] = [];
  const enter = (node: cc.Node, level: number): void => {
    visits.push({ node, level });
    if (level + 1 < depth) for (const child of node.children) enter(child, level + 1);
  };
  for (const root of roots) enter(root, 0);
  return visits;
}

function allNodes(): cc.Node[] {
  return visit(currentScene().children).map(({ node }) => node);
}

/** Matches whole names, which may themselves hold a slash. */
export function matchPath(parent: cc.Node, path: string): cc.Node[] {
  return parent.children.flatMap((child) => {
    if (path === child.name) return [child];
    return path.startsWith(`${child.name}/`) ? matchPath(child, path.slice(child.name.length + 1)) : [];
  });
}

/** Ids that were looked up, so that a watch does not walk the scene on every frame. */
const lookedUp = new Map<string, cc.Node | undefined>();

function nodeById(id: string): cc.Node | undefined {
  const node = lookedUp.get(id) ?? allNodes().find((each) => ids.get(each) === id);
  if (lookedUp.size > 1000) lookedUp.clear();
  lookedUp.set(id, node);
  return node?.isValid && node.isChildOf(currentScene()) ? node : undefined;
}

export function findNode(reference: string): cc.Node {
  const byId = /^#\d+$/.test(reference) && nodeById(reference);
  const matches = byId ? [byId] : matchPath(currentScene(), reference.replace(/^\//, ''));
  if (matches.length === 1) return matches[0] as cc.Node;
  if (matches.length > 1) {
    const candidates = matches.slice(0, 10).map((node) => `${idOf(node)} at ${node.position}`);
    throw new Failure(
      'AMBIGUOUS_NODE',
      `${matches.length} nodes have the path "${reference}": ${candidates.join(', ')}.`,
      'Use one of these ids.',
    );
  }
  const message = `The scene ${currentScene().name} has no node "${reference}".`;
  throw new Failure('NODE_NOT_FOUND', message, 'game_query tree').among(reference, () => {
    const nodes = allNodes();
    const namesakes = nodes.filter(({ name }) => name === reference.split('/').pop());
    return (namesakes.length > 0 ? namesakes : nodes).map(pathOf);
  });
}

/** The last name of the path may hold `*`. Its parent has to exist, so that a misspelt one is no count of 0. */
export function matchNames(path: string): cc.Node[] {
  const [, parent, name = ''] = /^(?:(.*)\/)?(.*)$/s.exec(path) ?? [];
  const pattern = new RegExp(`^${name.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`, 's');
  return (parent ? findNode(parent) : currentScene()).children.filter((child) => pattern.test(child.name));
}

export function classNameOf(value: object): string {
  return cc.js.getClassName(value);
}

export function shortNameOf(value: object): string {
  return classNameOf(value).replace(/^cc\./, '');
}

/** A node's components by name: `Label`, and `Label#1` for a second one. */
export function namedComponents(node: cc.Node): [string, cc.Component][] {
  const names = node.components.map(shortNameOf);
  return node.components.map((component, index) => {
    const earlier = names.slice(0, index).filter((name) => name === names[index]).length;
    return [`${names[index]}${earlier ? `#${earlier}` : ''}`, component];
  });
}

/** By its own class, or else by a base class. */
export function componentOrNone(node: cc.Node, reference: string): cc.Component | undefined {
  const name = reference.replace(/^cc\.|#0$/g, '');
  const exact = namedComponents(node).find(([known]) => known === name)?.[1];
  const base = cc.js.getClassByName(reference) ?? cc.js.getClassByName(`cc.${reference}`);
  return exact ?? (base && node.components.find((component) => component instanceof base));
}

export function findComponent(node: cc.Node, reference: string): cc.Component {
  const component = componentOrNone(node, reference);
  if (component) return component;
  const names = namedComponents(node).map(([name]) => name);
  const message = `${pathOf(node)} has no ${reference}. It has: ${names.join(', ') || 'no components'}.`;
  throw new Failure('COMPONENT_NOT_FOUND', message, 'game_query get');
}
