// The values of a call that are saved, and that the engine replaces or ignores when the game starts.
import type { ClassRegistry } from '@cocos-mcp/project-model/classes';
import { differingKeys, sameValue } from '@cocos-mcp/project-model/compare';
import {
  behaviourOf,
  overwritesOf,
  type Properties,
  type Property,
  propertiesOf,
  propertiesOfValue,
  recomputedOf,
  type Switch,
} from '@cocos-mcp/project-model/components';
import {
  type Fields,
  isFields,
  isNestedObject,
  nodeOf,
  type SceneNode,
  type Value,
  valueAt,
} from '@cocos-mcp/project-model/tree';
import { grouped } from '../lists';
import { shortClassName } from '../lookup/names';
import type { Asked, SceneEdit } from './scene-edit';

/** An object that has properties: a component, a node, or a value inside one. */
interface Holder {
  type: string;
  fields: Fields;
  properties: Properties;
}

function replaced({ target, property, previous }: Asked, classes: ClassRegistry): string[] {
  const [field = ''] = property.fields;
  const [saved, { path }] = [target.fields[field], nodeOf(target)];
  const changed = (members: readonly string[]): string[] =>
    members.filter((member) => valueAt(saved, [member]) !== valueAt(previous, [member]));
  const driven = recomputedOf(target)?.[field];
  const lost = Array.isArray(driven) ? changed(driven) : [];
  if (lost.length > 0)
    return [`The engine recomputes ${lost.join(' and ')} of ${path} from a Widget, Layout or text.`];
  return overwritesOf(target).flatMap(({ field: other, members, value, cure, by }) => {
    const names = members ? changed(members) : [property.name];
    if (other !== field || names.length === 0 || (value !== undefined && sameValue(value, saved))) return [];
    const who = `the ${shortClassName(classes, by.type)}${by.node.path === path ? '' : ` on ${by.node.path}`}`;
    return `The engine replaces ${names.join(' and ')} of ${path} at start, through ${who}. ${cure}`;
  });
}

function isOn({ toggle, on }: Switch, { fields, properties }: Holder, classes: ClassRegistry): boolean {
  const { read, type } = properties.find(toggle) as Property;
  if (!Array.isArray(on)) return read(fields) === on;
  return on.some((name) => classes.enumOf(type.enum ?? '')?.[name] === read(fields));
}

/** `previous` is what the property's field held. A value that goes back to its default needs no effect. */
function idle(
  holder: Holder,
  property: Property,
  previous: Value,
  node: SceneNode,
  classes: ClassRegistry,
): string[] {
  const value = property.read(holder.fields);
  if (isNestedObject(value)) {
    const inner = {
      type: String(value.__type__),
      fields: value,
      properties: propertiesOfValue(classes, value),
    };
    const before = isFields(previous) ? previous : inner.properties.defaults;
    const members = inner.properties.showing(differingKeys(before, value));
    const found = members.flatMap((member) =>
      idle(inner, member, before[member.fields[0] ?? ''], node, classes),
    );
    if (found.length > 0) return found;
  }
  if (sameValue(value, property.initial)) return [];
  const off = behaviourOf(holder.type).switches?.find(
    (each) =>
      (each.properties?.includes(property.name) ?? each.toggle !== property.name) &&
      !(each.or && node.component(each.or)) &&
      !isOn(each, holder, classes),
  );
  if (!off) return [];
  const what = `${shortClassName(classes, holder.type)}${off.properties ? `.${property.name}` : ''}`;
  return [`${what} on ${node.path} has no effect until ${off.toggle} is ${[off.on].flat().join(' or ')}.`];
}

export function startWarnings({ asked, project: { classes } }: SceneEdit): string[] {
  const byTarget = new Map(grouped(asked, ({ target }) => target));
  return asked.flatMap((entry) => {
    const { target, property, previous, changed } = entry;
    if (target.removed || nodeOf(target).removed) return [];
    const holder = { type: target.type, fields: target.fields, properties: propertiesOf(classes, target) };
    // `width` and `height` share a field, so both are compared with what it held before the first.
    const first = byTarget.get(target)?.find((other) => other.property.fields[0] === property.fields[0]);
    return [
      ...replaced({ ...entry, previous: first?.previous }, classes),
      ...(changed ? idle(holder, property, previous, nodeOf(target), classes) : []),
    ];
  });
}
