import { mat4 } from 'gl-matrix';
import type { ClassRegistry } from '../classes/types';
import { memoized } from '../maps';
import { type Fields, type SceneComponent, SceneNode, type Value } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import { type Box, joinedBoxes, movedBox, type Quaternion, type Triple } from './box';
import { matrixOf, newMatrix } from './transform';

/** The sizes of a project's meshes. Nothing where they are not known. */
export interface MeshSizes {
  meshBox(uuid: string): Box | undefined;
  jointBoxes(meshUuid: string, skeletonUuid: string): { path: string; box: Box }[] | undefined;
}

/** A mesh that a node draws. */
export interface Body {
  renderer: SceneComponent;
  mesh: string;
  isSkinned: boolean;
  /** Its bounds in the space that `matrix` puts into the world. */
  box: Box;
  matrix: mat4;
}

/** What some nodes draw, and those of them that draw something whose size is not known. */
export interface Drawn {
  bodies: Body[];
  unknown: SceneNode[];
}

export function tripleOf(value: Value, fallback: number = 0): Triple {
  const { x = fallback, y = fallback, z = fallback } = (value ?? {}) as Fields;
  return [Number(x), Number(y), Number(z)];
}

function localMatrix({ fields, isScene }: SceneNode): mat4 {
  if (isScene) return newMatrix();
  const rotation: Quaternion = [
    ...tripleOf(fields._lrot),
    Number((fields._lrot as Fields | undefined)?.w ?? 1),
  ];
  return matrixOf({ position: tripleOf(fields._lpos), rotation, scale: tripleOf(fields._lscale, 1) });
}

/** Round all of them, in the world or in the space that `into` leads to from there. */
export function boxOfBodies(bodies: readonly Body[], into: mat4 = newMatrix()): Box | undefined {
  return joinedBoxes(
    bodies.map(({ box, matrix }) => movedBox(box, mat4.multiply(newMatrix(), into, matrix))),
  );
}

/** As the engine looks for a joint: the first child of each name. */
export function nodeAt(root: SceneNode, path: string): SceneNode | undefined {
  let node: SceneNode | undefined = root;
  for (const name of path.split('/').filter(Boolean))
    node = node?.children.find((child) => child.name === name);
  return node;
}

/** Where a document's nodes and meshes are, as saved. It keeps its answers, so make another after an edit. */
export class World {
  /** From a node's space to the world. Shared, so never change one. */
  readonly matrix: (node: SceneNode) => mat4 = memoized((node) =>
    node.parent ? mat4.multiply(newMatrix(), this.matrix(node.parent), localMatrix(node)) : localMatrix(node),
  );

  readonly drawnBy: (node: SceneNode) => Drawn = memoized((node) => {
    const found = this.enabled(node, 'cc.MeshRenderer').flatMap((renderer) => {
      const mesh = assetUuidOf(renderer.fields._mesh);
      return mesh === undefined ? [] : [this.bodyOf(renderer, mesh)];
    });
    const isUnknown =
      found.includes(undefined) ||
      node.instance?.content === 'unknown' ||
      this.enabled(node, 'cc.Terrain').length > 0;
    return { bodies: found.filter((body) => body !== undefined), unknown: isUnknown ? [node] : [] };
  });

  /** By a node and its active descendants, UI left out. */
  readonly drawnFrom: (node: SceneNode) => Drawn = memoized((node) => {
    const all = [this.drawnBy(node), ...this.childrenOf(node).map(this.drawnFrom)];
    return { bodies: all.flatMap(({ bodies }) => bodies), unknown: all.flatMap(({ unknown }) => unknown) };
  });

  constructor(private readonly project: { classes: ClassRegistry; models: MeshSizes }) {}

  position(node: SceneNode): Triple {
    return mat4.getTranslation([0, 0, 0], this.matrix(node)) as Triple;
  }

  /** A node's enabled components of a class or of its subclasses. */
  enabled(node: SceneNode, type: string): SceneComponent[] {
    return node.components.filter((each) => this.project.classes.isA(each.type, type) && each.enabled);
  }

  /** The active ones, but for a Canvas, whose place depends on the screen. */
  childrenOf(node: SceneNode): SceneNode[] {
    return node.children.filter((child) => child.active && !child.component('cc.Canvas'));
  }

  /** A node and all that `childrenOf` leads to, depth-first. */
  nodesFrom(node: SceneNode, into: SceneNode[] = []): SceneNode[] {
    into.push(node);
    for (const child of this.childrenOf(node)) this.nodesFrom(child, into);
    return into;
  }

  /** A skinned mesh is where its joints are, wherever its own node is. */
  private bodyOf(renderer: SceneComponent, mesh: string): Body | undefined {
    const { models } = this.project;
    const [skeleton, root] = [assetUuidOf(renderer.fields._skeleton), renderer.fields._skinningRoot];
    if (skeleton === undefined || !(root instanceof SceneNode)) {
      const box = models.meshBox(mesh);
      return box && { renderer, mesh, isSkinned: false, box, matrix: this.matrix(renderer.node) };
    }
    const fromRoot = (node: SceneNode): mat4 =>
      node === root || !node.parent
        ? newMatrix()
        : mat4.multiply(newMatrix(), fromRoot(node.parent), localMatrix(node));
    const boxes = models.jointBoxes(mesh, skeleton)?.flatMap(({ path, box }) => {
      const joint = nodeAt(root, path);
      return joint ? [movedBox(box, fromRoot(joint))] : [];
    });
    const box = joinedBoxes(boxes ?? []);
    return box && { renderer, mesh, isSkinned: true, box, matrix: this.matrix(root) };
  }
}
