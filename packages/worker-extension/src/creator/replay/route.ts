import type { ClassRegistry } from '@cocos-mcp/project-model/classes';
import { nodeOf, type SceneNode, type SceneObject } from '@cocos-mcp/project-model/tree';
import type { DocumentWrite, Primitive } from '@cocos-mcp/worker-core';
import { isBetterAsFile } from '../better-as-file';
import { DumpEncoder, NoMessage } from './dumps';

/** Past this, messages would tie the editor up for minutes. */
const MAX_STEPS = 2000;
const HIDE_IN_HIERARCHY = 1024;

/** The nodes whose dump a step changes, and that an undo step has to list. */
export function touchedBy(primitive: Primitive): SceneNode[] {
  switch (primitive.op) {
    case 'create':
      return [primitive.parent];
    case 'duplicate':
      return [primitive.source];
    case 'remove':
      return [primitive.node];
    case 'move':
      return [primitive.node, primitive.parent];
    case 'set':
      return [nodeOf(primitive.target)];
    default:
      return [primitive.component.node];
  }
}

/** The steps, if editor messages can carry out all of them safely. Otherwise the file has to be replaced. */
export function replayable(write: DocumentWrite, classes: ClassRegistry): Primitive[] | undefined {
  const { primitives } = write;
  if (!primitives || primitives.length > MAX_STEPS || isBetterAsFile(write.before, classes)) return undefined;
  const encoder = new DumpEncoder(classes);
  return primitives.every((primitive) => isSafe(primitive, write, encoder)) ? primitives : undefined;
}

function isSafe(
  primitive: Primitive,
  { before, primitives = [] }: DocumentWrite,
  encoder: DumpEncoder,
): boolean {
  const inPrefab = before.document.kind === 'prefab';
  const earlier = (object: SceneObject): SceneObject | undefined => before.byKey(object.key);
  // In prefab mode, a write inside a nested instance silently does nothing, even to what was added to it.
  const inInstance = (node: SceneNode | undefined): boolean =>
    node !== undefined && withAncestors(node).some(({ owner }) => owner);
  const wasOrIsInInstance = (node: SceneNode): boolean =>
    inInstance(node) || inInstance(earlier(node) as SceneNode | undefined);
  if (inPrefab && touchedBy(primitive).some(wasOrIsInInstance)) return false;
  const isHidden = ({ fields }: SceneNode): boolean => (Number(fields._objFlags) & HIDE_IN_HIERARCHY) !== 0;
  if (touchedBy(primitive).flatMap(withAncestors).some(isHidden)) return false;
  switch (primitive.op) {
    case 'create': {
      if (primitive.prefabUuid === undefined) return true;
      // A new instance needs its position set, which is a write inside it.
      if (inPrefab) return false;
      // Creator would move a prefab with UI anywhere in it under a Canvas, or make one for it.
      const hasCanvas = (node: SceneNode): boolean =>
        node.component('cc.Canvas') !== undefined &&
        (earlier(node) as SceneNode | undefined)?.component('cc.Canvas') !== undefined;
      const hasUi = primitive.node.subtree().some((node) => node.component('cc.UITransform'));
      return !hasUi || withAncestors(primitive.parent).some(hasCanvas);
    }
    // What Creator makes of a copy of a node that a prefab supplies is not known.
    case 'duplicate':
      return primitive.source.element !== undefined;
    // Creator may trace the picture that the node shows, and put that outline over our points a moment later.
    case 'addComponent': {
      const { type, node } = primitive.component;
      const sprite = type === 'cc.PolygonCollider2D' && node.component('cc.Sprite');
      return !sprite || primitives.some((step) => step.op === 'addComponent' && step.component === sprite);
    }
    case 'removeComponent':
      return earlier(primitive.component) !== undefined;
    case 'set':
      // The editor takes Euler angles only.
      if (primitive.property === 'quaternion' && primitive.target === nodeOf(primitive.target)) return false;
      return hasMessage(() =>
        encoder.encode(primitive.property, primitive.type, primitive.value, primitive.previous),
      );
    default:
      return true;
  }
}

function hasMessage(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch (error) {
    if (error instanceof NoMessage) return false;
    throw error;
  }
}

export function withAncestors(node: SceneNode): SceneNode[] {
  return node.parent ? [node, ...withAncestors(node.parent)] : [node];
}
