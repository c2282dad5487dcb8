// Carries out what components do as they are added, and once all the values for their node are set.
import { didYouMean, Refusal } from '@cocos-mcp/contract';
import { behaviourOf, type Named, recomputedOf } from '@cocos-mcp/project-model/components';
import {
  boxOfBodies,
  eulerOfQuaternion,
  intoSpaceOf,
  quaternionOfEuler,
  rotationsAgree,
  World,
} from '@cocos-mcp/project-model/space';
import {
  type Fields,
  nodeOf,
  SceneComponent,
  type SceneObject,
  valueAt,
} from '@cocos-mcp/project-model/tree';
import { shortClassName } from '../lookup/names';
import { wrongValue } from '../values/parse-scalars';
import type { Asked, SceneEdit } from './scene-edit';

/** Fits a new collider to its node. `named` are the properties that the call goes on to set. */
export function fitToNode(edit: SceneEdit, component: SceneComponent, named: string[]): void {
  const { node, type } = component;
  const values = behaviourOf(type).fit?.(node, edit.project);
  if (values === undefined) return;
  const warn = (text: string): void => {
    if (named.some((name) => /^(size|radius|points)$/.test(name))) return;
    const name = shortClassName(edit.project.classes, type);
    edit.warnings.add(`The ${name} on ${node.path} ${text}. Set its size.`);
  };
  if (typeof values === 'string') {
    warn(`is not fitted, as ${values}`);
    return;
  }
  for (const [name, value] of Object.entries(values))
    if (!named.includes(name)) edit.set(component, name, value);
  const transform = node.component('cc.UITransform');
  if (type.endsWith('2D') && transform && recomputedOf(transform))
    warn('is fitted to the saved size of the node, which a Widget, Layout or text may change');
}

/** For `fit`: a 3D collider goes round all the meshes at and below its node. What cannot be done is refused. */
export function fitToContent(edit: SceneEdit, component: SceneComponent, named: string[]): void {
  const { node, type } = component;
  const { fitBox, fit } = behaviourOf(type);
  const refuse = (cause: string): Refusal =>
    new Refusal(
      'INVALID_VALUE',
      `The ${shortClassName(edit.project.classes, type)} on ${node.path} cannot be fitted: ${cause}.`,
    );
  const toMeshes = (): Fields | undefined => {
    const world = new World(edit.project);
    const { bodies, unknown } = world.drawnFrom(node);
    if (unknown[0]) throw refuse(`the size of ${unknown[0].path} is not known`);
    const box = boxOfBodies(bodies, intoSpaceOf(world, node));
    return box && fitBox?.(box, component);
  };
  const values = fitBox ? toMeshes() : fit?.(node, edit.project);
  if (typeof values !== 'object') throw refuse(values ?? 'there is nothing at or below it to fit');
  for (const [name, value] of Object.entries(values))
    if (!named.includes(name)) edit.set(component, name, value);
}

/** `changed` are saved fields of the target. */
export function followUp(edit: SceneEdit, target: SceneObject, changed: string[], named: Named): void {
  if (!(target instanceof SceneComponent)) {
    matchRotations(edit, target, named(target));
    return;
  }
  const behaviour = behaviourOf(target.type);
  takeSwitches(edit, target, named(target));
  behaviour.followUp?.(target, changed, edit, named);
  for (const [field, namesFor] of Object.entries(behaviour.choices ?? {})) {
    const name = target.fields[field];
    const names = name && changed.includes(field) ? namesFor(target, edit.project) : undefined;
    if (!names || names.includes(String(name))) continue;
    const label = `${target.type.replace(/^.*\./, '')}.${field}`;
    throw wrongValue(label, `one of ${names.join(', ')}`, name, didYouMean(String(name), names));
  }
}

/** Has the controls on a node that the call has resized fit their parts to it. */
export function followResize(edit: SceneEdit, { target, previous }: Asked, named: Named): void {
  const grown = (side: string): number =>
    Number(valueAt(target.fields._contentSize, [side])) - Number(valueAt(previous, [side]));
  for (const component of nodeOf(target).components)
    behaviourOf(component.type).afterResize?.(component, [grown('width'), grown('height')], edit, named);
}

/** Euler angles that were stale may already equal the ones asked for, with the node still turned another way. */
function matchRotations(edit: SceneEdit, node: SceneObject, named: string[]): void {
  const [euler, quaternion] = [named.includes('_euler'), named.includes('_lrot')];
  if (euler === quaternion || rotationsAgree(node.fields)) return;
  const stored = node.fields._lrot as Fields;
  if (euler) edit.set(node, 'quaternion', quaternionOfEuler(node.fields._euler as Fields));
  else {
    const members = ['x', 'y', 'z', 'w'].map((member) => Number(stored[member]));
    if (Math.abs(Math.hypot(...members) - 1) > 0.01)
      throw wrongValue('Node.quaternion', 'a length of 1', members);
    edit.set(node, 'rotation', eulerOfQuaternion(stored));
    edit.set(node, 'quaternion', stored);
  }
}

/** Only a new component's switch is ever turned: elsewhere it may be off on purpose. */
function takeSwitches(edit: SceneEdit, target: SceneComponent, named: string[]): void {
  const { switches = [], takesSwitches } = behaviourOf(target.type);
  if (!edit.isNew(target) || !takesSwitches?.(target, named)) return;
  for (const { properties, toggle, on } of switches)
    if (properties?.some((property) => named.includes(`_${property}`))) edit.set(target, toggle, on);
}
