import type { GameInput } from '@cocos-mcp/contract';
import * as cc from 'cc';
import { asFailure, Failure } from '../failure';
import { type Fields, isObject, nonEmpty, propertyNames, same, unknownProperty } from '../values';
import { classNameOf, findComponent, findNode, pathOf, shortNameOf } from './nodes';
import { attributesOf, axesOf, resolveProperty, showValue } from './properties';

interface Assignment {
  property: string;
  holder: Fields;
  key: string;
  value: unknown;
}

/** Physics keeps single-precision numbers, and rotations pass through a quaternion. */
const TOLERANCE = 0.001;

function toReference(type: new () => unknown, wanted: string): unknown {
  if (type === cc.Node) return findNode(wanted);
  if (cc.js.isChildClassOf(type, cc.Component)) {
    const [, path = wanted, name = cc.js.getClassName(type)] = /^(.+):([^:/]+)$/.exec(wanted) ?? [];
    const component = findComponent(findNode(path), name);
    return component instanceof type ? component : undefined;
  }
  const asset = cc.assetManager.assets.get(wanted);
  return asset instanceof type ? asset : undefined;
}

/** Converts to the kind of value that the property holds now, or is declared to hold. */
function convert(holder: Fields, key: string, wanted: unknown, property: string): unknown {
  const current = holder[key];
  const { enumList, ctor } = attributesOf(holder, key);
  const axes = axesOf(current);
  const refuse = (expected: string): never => {
    throw new Failure('INVALID_VALUE', `${property} takes ${expected}, not ${JSON.stringify(wanted)}.`);
  };

  if (enumList && !Array.isArray(current)) {
    const member = enumList.find(({ name, value }) => name === wanted || value === wanted);
    return member ? member.value : refuse(`one of ${enumList.map(({ name }) => name).join(', ')}`);
  }
  if (current instanceof cc.Color) {
    const isHex = typeof wanted === 'string' && /^#([\da-f]{2}){3,4}$/i.test(wanted);
    return isHex ? new cc.Color().fromHEX(wanted) : refuse('"#rrggbb" or "#rrggbbaa"');
  }
  if (axes) {
    // Axes that are left out stay as they are.
    const given = Array.isArray(wanted)
      ? wanted.map((part, index) => [axes[index], part])
      : Object.entries(isObject(wanted) ? wanted : {});
    const fits =
      given.length > 0 && given.every(([axis, part]) => axes.includes(axis) && typeof part === 'number');
    return fits
      ? Object.assign((current as cc.ValueType).clone(), Object.fromEntries(given))
      : refuse(`[${axes}]`);
  }
  const type =
    ctor ?? (current instanceof cc.CCObject ? (current.constructor as new () => unknown) : undefined);
  if (type && cc.js.isChildClassOf(type, cc.CCObject) && !Array.isArray(current)) {
    if (wanted === null) return null;
    const expected = cc.js.isChildClassOf(type, cc.Asset)
      ? `the uuid of a loaded ${cc.js.getClassName(type)}`
      : "a node's path";
    return (typeof wanted === 'string' && toReference(type, wanted)) || refuse(expected);
  }
  if (Array.isArray(current)) {
    const kind = typeof (current[0] ?? (wanted as unknown[] | null)?.[0]);
    const fits =
      !ctor && Array.isArray(wanted) && wanted.every((item) => typeof item === kind && kind !== 'object');
    return fits ? wanted : refuse('a list of numbers, texts or booleans, if that is what it holds');
  }
  if (isObject(current)) return refuse(`the fields of its ${classNameOf(current) || 'object'}`);
  if (typeof current === 'string' && typeof wanted === 'number') return String(wanted);
  return current === null || current === undefined || typeof current === typeof wanted
    ? wanted
    : refuse(`a ${typeof current}`);
}

/** An object of fields reaches into a nested object, such as a script's stats. */
function plan(owner: object, values: Fields, prefix: string, ownerName: string): Assignment[] {
  return Object.entries(values).flatMap(([name, wanted]) => {
    const [holder, key] = resolveProperty(owner, name);
    if (!propertyNames(holder).includes(key)) throw unknownProperty(ownerName, name, holder);
    const property = prefix + name;
    const current = holder[key];
    const isNested =
      isObject(current) && !(current instanceof cc.ValueType || current instanceof cc.CCObject);
    if (isNested && isObject(wanted) && !Array.isArray(wanted))
      return plan(current, wanted, `${property}.`, property);
    return [{ property, holder, key, value: convert(holder, key, wanted, property) }];
  });
}

export function setNode({
  node: reference,
  props = {},
  components = {},
}: GameInput<'game_control.set'>): object {
  const node = findNode(reference);
  // Every value is checked before the first is set.
  const assignments = plan(node, props, '', pathOf(node)).concat(
    Object.entries(components).flatMap(([name, values]) => {
      const component = findComponent(node, name);
      return plan(component, values, `${name}.`, shortNameOf(component));
    }),
  );
  const read = ({ holder, key }: Assignment): unknown => showValue(holder, key, holder[key]);
  const before = assignments.map(read);
  const wanted = assignments.map(({ holder, key, value }) => showValue(holder, key, value));
  const reasons = assignments.map(({ holder, key, value }) => {
    try {
      holder[key] = value;
      return undefined;
    } catch (error) {
      return asFailure(error, 'Setting it').message.split('\n')[0];
    }
  });

  const changes: Fields[] = [];
  const notApplied: Fields[] = [];
  assignments.forEach((assignment, index) => {
    const { property } = assignment;
    const after = read(assignment);
    if (!same(before[index], after)) changes.push({ property, before: before[index], after });
    if (reasons[index] || !same(wanted[index], after, TOLERANCE)) {
      notApplied.push({ property, wanted: wanted[index], after, reason: reasons[index] });
    }
  });
  const status = notApplied.length > 0 ? 'partial' : changes.length > 0 ? 'applied' : 'unchanged';
  return { status, changes: nonEmpty(changes), notApplied: nonEmpty(notApplied) };
}
