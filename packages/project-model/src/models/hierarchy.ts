import { quat, vec3 } from 'gl-matrix';
import type { Quaternion, Triple } from '../space/box';
import type { Transform } from '../space/transform';
import type { Model, ModelNode } from './model';

/** A node of the prefab that Creator makes of a model. */
export interface PrefabNode extends Transform {
  name: string;
  parent?: PrefabNode;
  children: PrefabNode[];
  /** The root and the sockets have none. */
  source?: ModelNode;
}

export interface Hierarchy {
  root: PrefabNode;
  /** By their place in the model. */
  nodes: Map<number, PrefabNode>;
  sockets: { path: string; target: PrefabNode }[];
}

const UNMOVED: Transform = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/** From below the root, as clips and skeletons name a node. */
export function pathOf({ parent, name }: PrefabNode): string {
  if (!parent) return '';
  return parent.parent ? `${pathOf(parent)}/${name}` : name;
}

function adopt(parent: PrefabNode, child: PrefabNode): void {
  child.parent?.children.splice(child.parent.children.indexOf(child), 1);
  child.parent = parent;
  parent.children.push(child);
}

/** A child with no name, or with that of an earlier sibling, is numbered. Top nodes are not. */
function siblingNames(names: (string | undefined)[]): string[] {
  const taken = new Set<string>();
  return names.map((given = '', place) => {
    let name = given;
    for (let tries = 0; name === '' || taken.has(name); tries++)
      name = `${given}(__autogen ${place}${tries > 0 ? `-${tries}` : ''})`;
    taken.add(name);
    return name;
  });
}

/** As the engine chains transforms, with no shear. */
function fromRoot(node: PrefabNode): Transform {
  if (!node.parent) return UNMOVED;
  const above = fromRoot(node.parent);
  let position = node.position;
  for (let step = node.parent; step.parent; step = step.parent) {
    position = vec3.multiply([0, 0, 0], position, step.scale) as Triple;
    vec3.add(position, vec3.transformQuat(position, position, step.rotation), step.position);
  }
  return {
    position,
    rotation: quat.multiply([0, 0, 0, 1], above.rotation, node.rotation) as Quaternion,
    scale: vec3.multiply([0, 0, 0], above.scale, node.scale) as Triple,
  };
}

/** Baked skinning does not move the bones, so each rigid mesh goes under a socket that follows its parent. */
function moveToSockets({ root, nodes, sockets }: Hierarchy): void {
  const isRigid = ({ source }: PrefabNode): boolean =>
    source?.mesh !== undefined && source.skin === undefined;
  const isCarried = ({ parent }: PrefabNode): boolean =>
    parent !== undefined && (isRigid(parent) || isCarried(parent));
  const rigid = [...nodes].sort(([a], [b]) => a - b).flatMap(([, node]) => (isRigid(node) ? node : []));
  // The last takes the place of each that drops out, which decides the order of the sockets.
  for (let place = 0; place < rigid.length; ) {
    if (!isCarried(rigid[place] as PrefabNode)) place++;
    else rigid.copyWithin(place, -1).pop();
  }
  for (const node of rigid) {
    const { parent } = node;
    if (!parent || parent === root) continue;
    const path = pathOf(parent);
    let target = sockets.find((socket) => socket.path === path)?.target;
    if (!target) {
      target = { ...fromRoot(parent), name: `${parent.name} Socket`, children: [] };
      adopt(root, target);
      sockets.push({ path, target });
    }
    adopt(target, node);
  }
}

/** `promotes`: a single top node becomes the root, unless it is a joint or is animated. */
export function hierarchyOf(model: Model, name: string, promotes: boolean): Hierarchy {
  const nodes = new Map<number, PrefabNode>();
  const build = (place: number, own: string): PrefabNode => {
    const source = model.nodes[place] as ModelNode;
    const { position, rotation, scale } = source;
    const node: PrefabNode = { name: own, position, rotation, scale, source, children: [] };
    nodes.set(place, node);
    const names = siblingNames(source.children.map((child) => model.nodes[child]?.name));
    for (const [index, child] of source.children.entries()) adopt(node, build(child, names[index] as string));
    return node;
  };
  const tops = model.roots.map((place) => build(place, model.nodes[place]?.name ?? `Node-${place}`));
  const moving = [
    ...model.skins.map(({ joints }) => joints),
    ...model.animations.map(({ targets }) => targets),
  ];
  const isPromoted = promotes && tops.length === 1 && !moving.flat().includes(model.roots[0] as number);
  const root = isPromoted ? (tops[0] as PrefabNode) : { ...UNMOVED, name, children: [] };
  root.name = name;
  if (!isPromoted) for (const top of tops) adopt(root, top);
  const hierarchy = { root, nodes, sockets: [] };
  if (isSkinned(hierarchy)) moveToSockets(hierarchy);
  return hierarchy;
}

export function isSkinned({ nodes }: Hierarchy): boolean {
  return [...nodes.values()].some(({ source }) => source?.mesh !== undefined && source.skin !== undefined);
}
