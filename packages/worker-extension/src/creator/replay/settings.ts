import type { ClassRegistry, ValueType } from '@cocos-mcp/project-model/classes';
import { behaviourOf, type Property, propertiesOf, recomputedOf } from '@cocos-mcp/project-model/components';
import { type SceneComponent, SceneNode, type SceneObject } from '@cocos-mcp/project-model/tree';
import type { Primitive } from '@cocos-mcp/worker-core';

export type Setting = Extract<Primitive, { op: 'set' }> & {
  /** The field that the value was taken from, when no step of the plan gave it. */
  field?: string;
};

/** Sets a property to what the plan ends with. */
export function settingOf(
  target: SceneObject,
  property: string,
  field: string,
  type: ValueType['type'],
): Setting {
  return {
    op: 'set',
    target,
    property,
    type: { type },
    value: target.fields[field],
    previous: undefined,
    field,
  };
}

/** The settings of a plan, with those that undo what Creator's setters do unasked, in an order that holds. */
export function orderedSettings(
  primitives: Primitive[],
  extra: Setting[],
  classes: ClassRegistry,
): Setting[] {
  const asked = primitives
    .filter((primitive) => primitive.op === 'set')
    .map((setting) => asInInspector(setting, classes));
  const all = [
    ...extra,
    ...restoredDefaults(primitives, classes),
    ...restoredSizes(primitives),
    ...disturbedSizes(asked, primitives),
    ...asked.flatMap(restoredNeighbours),
    ...asked,
  ];
  return lastOfEach(all).toSorted((a, b) => rankOf(a, classes) - rankOf(b, classes));
}

/** A property that is part of another's value goes as the whole. */
function asInInspector(setting: Setting, classes: ClassRegistry): Setting {
  const properties = propertiesOf(classes, setting.target);
  const property = properties.find(setting.property)?.sentAs;
  if (property === undefined) return setting;
  const whole = properties.find(property);
  return whole && whole.type.type !== setting.type.type
    ? settingOf(setting.target, property, `_${property}`, whole.type.type)
    : { ...setting, property };
}

/** The plan starts a new component from its class's defaults, and sets only what differs from them. */
function restoredDefaults(primitives: Primitive[], classes: ClassRegistry): Setting[] {
  return primitives.flatMap((primitive) => {
    if (primitive.op !== 'addComponent') return [];
    const { component } = primitive;
    const properties = propertiesOf(classes, component);
    return (behaviourOf(component.type).adjustedByCreator ?? []).map((property) => {
      const { type, initial } = properties.find(property) as Property;
      return { op: 'set', target: component, property, type, value: initial, previous: initial };
    });
  });
}

function restoredSizes(primitives: Primitive[]): Setting[] {
  return primitives.flatMap((primitive) => {
    if (primitive.op !== 'addComponent' || !behaviourOf(primitive.component.type).resizesNode) return [];
    const transform = primitive.component.node.component('cc.UITransform');
    const recomputed = transform && recomputedOf(transform)?._contentSize;
    if (!transform || (Array.isArray(recomputed) && recomputed.length === 2)) return [];
    return [settingOf(transform, 'contentSize', '_contentSize', 'cc.Size')];
  });
}

/** A new component has no earlier size to bring back. */
function disturbedSizes(asked: Setting[], primitives: Primitive[]): Setting[] {
  const added = new Set(primitives.map((step) => step.op === 'addComponent' && step.component));
  return asked.flatMap(({ target, property }) => {
    const component = target as SceneComponent;
    if (added.has(component) || !behaviourOf(target.type).disturbsSize?.(property, component)) return [];
    const transform = component.node.component('cc.UITransform');
    return transform ? [settingOf(transform, 'contentSize', '_contentSize', 'cc.Size')] : [];
  });
}

function restoredNeighbours({ target, property }: Setting): Setting[] {
  const disturbed = behaviourOf(target.type).disturbedBy?.(property, target as SceneComponent) ?? [];
  return disturbed.map((other) => settingOf(target, other, `_${other}`, 'number'));
}

/** Arrays and nested objects are written as differences, so they start from the first previous value. */
function lastOfEach(settings: Setting[]): Setting[] {
  const last = new Map<string, Setting>();
  for (const setting of settings) {
    const key = `${setting.target.key} ${setting.property}`;
    const earlier = last.get(key);
    last.delete(key);
    last.set(key, earlier ? { ...setting, previous: earlier.previous } : setting);
  }
  return [...last.values()];
}

/** Modes come first, as other setters depend on them. Sizes and places follow what would change them. */
function rankOf({ target, property, type }: Setting, classes: ClassRegistry): number {
  const own =
    target instanceof SceneNode ? 4 : behaviourOf(target.type).rank?.(property, target as SceneComponent);
  if (own !== undefined) return own;
  if (type.type === 'enum') return property === 'type' ? 0 : 1;
  return classes.byId(type.type)?.kind === 'component' ? 2 : 3;
}
