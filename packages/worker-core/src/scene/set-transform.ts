import { propertiesOf } from '@cocos-mcp/project-model/components';
import {
  eulerOfQuaternion,
  type Quaternion,
  type Triple,
  transformFor,
  tripleOf,
  World,
} from '@cocos-mcp/project-model/space';
import type { Fields, SceneNode } from '@cocos-mcp/project-model/tree';
import { findProperty } from '../lookup/properties';
import type { SceneEdit } from './scene-edit';

/** Rounded, so that files stay readable and a second run changes nothing. */
function vector(values: Triple): Fields {
  const [x, y, z] = values.map((value) => Number(value.toFixed(6)) + 0);
  return { __type__: 'cc.Vec3', x, y, z };
}

export function setVector(edit: SceneEdit, node: SceneNode, property: string, values: Triple): void {
  const current = tripleOf(edit.read(node, property));
  const isSame = values.every((value, axis) => Math.abs(value - (current[axis] as number)) < 2e-6);
  if (isSame) return;
  const which = findProperty(propertiesOf(edit.project.classes, node), property);
  edit.ask({ target: node, property: which, previous: which.read(node.fields), changed: true });
  edit.set(node, which, vector(values));
}

export function setRotation(edit: SceneEdit, node: SceneNode, [x, y, z, w]: Quaternion): void {
  const current = node.fields._lrot as Record<string, number>;
  const cosine = Object.entries({ x, y, z, w }).reduce(
    (sum, [key, value]) => sum + value * Number(current[key]),
    0,
  );
  if (1 - Math.abs(cosine) < 1e-12) return;
  const euler = eulerOfQuaternion({ x, y, z, w });
  // The saved angles may be these already, and stale.
  if (!edit.set(node, 'rotation', euler)) edit.set(node, 'quaternion', { __type__: 'cc.Quat', x, y, z, w });
}

/** Gives a node the values that put it at this matrix in the world. */
export function matchInWorld(edit: SceneEdit, node: SceneNode, matrix: ReturnType<World['matrix']>): void {
  const { position, rotation, scale, isExact } = transformFor(new World(edit.project), node, matrix);
  setVector(edit, node, 'position', position);
  setRotation(edit, node, rotation);
  setVector(edit, node, 'scale', scale);
  if (!isExact)
    edit.warnings.add(
      `${node.path} has the right world position but not quite the right shape: it is turned against an uneven scale.`,
    );
}
