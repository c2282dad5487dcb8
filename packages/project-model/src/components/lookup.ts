import {
  isFields,
  nodeOf,
  SceneComponent,
  type SceneNode,
  type SceneObject,
  type Value,
} from '../tree/objects';
import type { Behaviour, Overwrite, Recomputed } from './behaviour';
import { componentsAbove } from './parts';
import * as registry from './registry';

const BEHAVIOURS = new Map(Object.values(registry).flatMap((family) => Object.entries(family)));
const DRIVERS = [...BEHAVIOURS].filter(([, { drivesNode, drivesChild }]) => drivesNode ?? drivesChild);
const NOTHING: Behaviour = {};

/** By exact class, as Creator goes by it. */
export function behaviourOf(type: string): Behaviour {
  return BEHAVIOURS.get(type) ?? NOTHING;
}

/** Those of a field's members that the node's components, or its parent's, work out. */
function drivenIn(node: SceneNode, field: string, members: string[]): Recomputed | undefined {
  const driven: string[] = [];
  for (const [type, { drivesNode, drivesChild }] of DRIVERS) {
    const own = drivesNode && node.component(type);
    const above = drivesChild && node.parent?.component(type);
    if (own) driven.push(...drivesNode(own));
    if (above) driven.push(...drivesChild(above, node));
  }
  const found = members.filter((member) => driven.includes(member));
  return found.length > 0 ? { [field]: found } : undefined;
}

/** What a live scene works out again whatever was saved: a Label's size, a Widget's place. */
export function recomputedOf(object: SceneObject): Recomputed | undefined {
  if (!(object instanceof SceneComponent)) return drivenIn(nodeOf(object), '_lpos', ['x', 'y']);
  if (object.type === 'cc.UITransform') return drivenIn(object.node, '_contentSize', ['width', 'height']);
  return behaviourOf(object.type).recomputes?.(object);
}

/** What the components on and above an object's node put in place of its values, with who does it. */
export function overwritesOf(object: SceneObject): (Overwrite & { by: SceneComponent })[] {
  return componentsAbove(nodeOf(object)).flatMap((by) =>
    (by.enabled ? (behaviourOf(by.type).overwrites?.(by) ?? []) : [])
      .filter(({ target }) => target === object)
      .map((overwrite) => ({ ...overwrite, by })),
  );
}

/** The part of a value that the engine leaves alone. */
export function withoutRecomputed(value: Value, members: Recomputed[string] | undefined): Value {
  if (members === undefined) return value;
  if (members === true) return null;
  return isFields(value) ? { ...value, ...Object.fromEntries(members.map((member) => [member, 0])) } : value;
}
