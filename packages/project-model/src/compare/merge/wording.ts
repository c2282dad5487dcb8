// Names and values as a person reads them, from one file alone: a script goes by its class id, an asset by its uuid.
import { engineClass } from '../../classes/engine';
import { behaviourOf } from '../../components/lookup';
import {
  isFields,
  nodeOf,
  SceneComponent,
  type SceneNode,
  SceneObject,
  type Value,
} from '../../tree/objects';
import type { Conflict, Use } from './conflicts';
import { CHOICES, ofEach, type Side, type Three } from './sides';

export interface Place {
  node?: string;
  component?: string;
  property?: string;
}

/** How to name things. A caller that has the project can do better than `PLAIN`. */
export interface Wording {
  place(object: SceneObject | undefined, path: string[]): Place;
  value(value: Value, object?: SceneObject, path?: string[]): unknown;
}

export interface ConflictReport extends Place, Partial<Three<unknown>> {
  id: string;
  kind: Conflict['kind'];
  message?: string;
}

const MAX_USES = 5;

/** The Inspector's name for a field of an engine class. */
export function propertyName(type: string, field: string): string {
  const isNode = engineClass(type)?.kind === 'node';
  const known = isNode ? behaviourOf('cc.Node').properties : engineClass(type)?.props;
  const names = Object.entries(known ?? {}).filter(
    ([, property]) => ('fields' in property ? property.fields[0] : property.field) === field,
  );
  return names[0]?.[0] ?? (known ? field.replace(/^_/, '') : field);
}

/** Such as `Canvas/Title Label.string`. */
export function placeText({ node, component, property }: Place): string {
  return [node, [component, property].filter(Boolean).join('.')].filter(Boolean).join(' ');
}

/** An instance with no name of its own has its prefab's, which is not known here. */
function pathOf(node: SceneNode): string {
  if (node.isScene) return '/';
  const name = node.name || (node.instance ? `[${node.instance.prefabUuid}]` : '');
  return node.parent && !node.parent.isScene ? `${pathOf(node.parent)}/${name}` : name;
}

export const PLAIN: Wording = {
  place: (object, [field, ...rest]) => ({
    node: object && pathOf(nodeOf(object)),
    component: object instanceof SceneComponent ? object.type.replace(/^cc\./, '') : undefined,
    property: field && [propertyName(object?.type ?? '', field), ...rest].join('.'),
  }),
  value(value) {
    if (value instanceof SceneObject) return placeText(this.place(value, []));
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    if (!isFields(value)) return value;
    const { __type__: type, __uuid__: uuid, ...members } = value;
    if (uuid !== undefined) return uuid;
    const shown = Object.entries(members).map(([key, member]) => [key, this.value(member)] as const);
    return typeof type === 'string' && engineClass(type)?.inline
      ? shown.map(([, member]) => member)
      : Object.fromEntries(shown);
  },
};

function useText({ did, object, field, was, now }: Use, wording: Wording): string {
  const path = field ? [field] : [];
  const place = placeText(wording.place(object, path));
  const show = (value: Value): string => JSON.stringify(wording.value(value, object, path)) ?? 'nothing';
  if (did === 'changed' || did === 'moved') return `${did} ${place} from ${show(was)} to ${show(now)}`;
  if (did === 'reordered') return `reordered the children of ${place}`;
  return did === 'added' ? `added ${place}` : `${place} now ${field ? 'refers to' : 'needs'} ${show(now)}`;
}

/** A conflict by node and property, with its three values. A side that has none is left out. */
export function reportOf(conflict: Conflict, wording: Wording = PLAIN): ConflictReport {
  const { id, kind, object, path, values, uses = [], message } = conflict;
  const shown = (side: Side): unknown => {
    const value = values[side];
    if (kind === 'value') return value === undefined ? value : wording.value(value, object, path);
    return Array.isArray(value) && kind === 'order'
      ? value.map((item) =>
          item instanceof SceneComponent ? wording.place(item, []).component : (item as SceneNode).name,
        )
      : PLAIN.value.call(wording, value);
  };
  const report = { id, kind, ...wording.place(object, path), ...ofEach(shown), message };
  const keeper = CHOICES.find((side) => values[side] === undefined);
  if (keeper && uses.length > 0) {
    const more = uses.length > MAX_USES ? [`and ${uses.length - MAX_USES} more`] : [];
    report[keeper] = [...uses.slice(0, MAX_USES).map((use) => useText(use, wording)), ...more].join('; ');
  }
  return report;
}
