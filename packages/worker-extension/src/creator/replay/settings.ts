import type { ClassRegistry, ValueType } from '@cocos-mcp/project-model/classes';
import { behaviourOf, recomputedOf } from '@cocos-mcp/project-model/components';
import { SceneNode, type SceneObject } from '@cocos-mcp/project-model/tree';
import type { Primitive } from '@cocos-mcp/worker-core';

export type Setting = Extract<Primitive, { op: 'set' }>;

/** The Inspector has no field for these, so Creator may not take them. */
const PARTS_OF_A_TRANSFORM: Record<string, [property: string, type: string]> = {
  width: ['contentSize', 'cc.Size'],
  height: ['contentSize', 'cc.Size'],
  anchorX: ['anchorPoint', 'cc.Vec2'],
  anchorY: ['anchorPoint', 'cc.Vec2'],
};
const WIDGET_MARGINS: Record<string, number> = {
  top: 1,
  bottom: 4,
  left: 8,
  right: 32,
  verticalCenter: 2,
  horizontalCenter: 16,
};
const SELF_SIZING = ['cc.Label', 'cc.RichText'];

/** Sets a property to what the plan ends with. */
export function settingOf(
  target: SceneObject,
  property: string,
  field: string,
  type: ValueType['type'],
): Setting {
  return { op: 'set', target, property, type: { type }, value: target.fields[field], previous: undefined };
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
    ...restoredMargins(asked),
    ...asked,
  ];
  return lastOfEach(all).toSorted((a, b) => rankOf(a, classes) - rankOf(b, classes));
}

function asInInspector(setting: Setting, classes: ClassRegistry): Setting {
  const { target, property } = setting;
  if (target instanceof SceneNode && property === 'globals') return { ...setting, property: '_globals' };
  // Creator decodes a dump only for a declared property, and would hand this setter the bare `{ uuid }`.
  if (property === 'material' && classes.isA(target.type, 'cc.Collider'))
    return { ...setting, property: 'sharedMaterial' };
  const whole = target.type === 'cc.UITransform' ? PARTS_OF_A_TRANSFORM[property] : undefined;
  return whole ? settingOf(target, whole[0], `_${whole[0]}`, whole[1]) : setting;
}

/** The plan starts a new component from its class's defaults, and sets only what differs from them. */
function restoredDefaults(primitives: Primitive[], classes: ClassRegistry): Setting[] {
  return primitives.flatMap((primitive) => {
    if (primitive.op !== 'addComponent') return [];
    const { component } = primitive;
    const info = classes.byId(component.type);
    return (behaviourOf(component.type)?.adjustedByCreator ?? []).map((property) => {
      const { type = 'any', field = `_${property}` } = info?.props[property] ?? {};
      const value = info?.fields[field]?.default;
      return { ...settingOf(component, property, field, type), value, previous: value };
    });
  });
}

/** A new Label takes the size of its text before it hears that it should not. */
function restoredSizes(primitives: Primitive[]): Setting[] {
  return primitives.flatMap((primitive) => {
    if (primitive.op !== 'addComponent' || !SELF_SIZING.includes(primitive.component.type)) return [];
    const transform = primitive.component.node.component('cc.UITransform');
    const recomputed = transform && recomputedOf(transform)?._contentSize;
    if (!transform || (Array.isArray(recomputed) && recomputed.length === 2)) return [];
    return [settingOf(transform, 'contentSize', '_contentSize', 'cc.Size')];
  });
}

/** A Widget rewrites a margin, so as to stay put, when its edge, its unit or its target changes. */
function restoredMargins(settings: Setting[]): Setting[] {
  return settings.flatMap(({ target, property }) => {
    if (target.type !== 'cc.Widget') return [];
    const side = /^is(?:Align|Absolute)(.+)/.exec(property)?.[1]?.toLowerCase();
    return Object.entries(WIDGET_MARGINS)
      .filter(
        ([margin, flag]) =>
          (property === 'target' || margin.toLowerCase() === side) &&
          Number(target.fields._alignFlags) & flag,
      )
      .map(([margin]) => settingOf(target, margin, `_${margin}`, 'number'));
  });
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

/**
 * Modes come first, as other setters depend on them. Sizes and places follow what would change them, and
 * a Widget comes last, as moving its node drags its margins along.
 */
function rankOf({ target, property, type }: Setting, classes: ClassRegistry): number {
  if (target.type === 'cc.Widget') return /^(is[A-Z]|target$)/.test(property) ? 5 : 6;
  if (target instanceof SceneNode || target.type === 'cc.UITransform') return 4;
  if (type.type === 'enum') return property === 'type' ? 0 : 1;
  return classes.byId(type.type)?.kind === 'component' ? 2 : 3;
}
