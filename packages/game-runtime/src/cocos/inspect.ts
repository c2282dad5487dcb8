import type { GameInput } from '@cocos-mcp/contract';
import * as cc from 'cc';
import { unrecorded } from '../logs';
import { page } from '../paging';
import { type Fields, follow, isObject, plain, propertyNames, same } from '../values';
import {
  classNameOf,
  componentOrNone,
  currentScene,
  findComponent,
  findNode,
  idOf,
  matchNames,
  namedComponents,
  pathOf,
  visit,
} from './nodes';
import { outlineLine, outlineRows } from './outline';
import { attributesOf, declaredNames, enumName, listVectors, resolveProperty, showValue } from './properties';

/** Bookkeeping, and getters that would give a renderer its own copy of a shared material. */
const HIDDEN = /^(_|editor[A-Z]|(name|node|objFlags|enabled|materials?)$)/;

const NODE_DEFAULTS: Fields = {
  active: true,
  position: undefined,
  worldPosition: undefined,
  rotation: [0, 0, 0],
  scale: [1, 1, 1],
};

export function tree({ root, depth, format, cursor }: GameInput<'game_query.tree'>): string | object {
  const scene = currentScene();
  const roots = root && root !== '/' ? [findNode(root)] : scene.children;
  const visits = visit(roots, depth);
  if (format === 'json') {
    const listed = page(visits, cursor, ({ node }) => ({
      id: idOf(node),
      name: node.name,
      path: pathOf(node),
      active: node.active,
      position: showValue(node, 'position', node.position),
      components: node.components.map(classNameOf),
    }));
    return { scene: scene.name, nodes: listed.shown, cursor: listed.cursor };
  }
  const listed = page(outlineRows(roots, depth), cursor, outlineLine);
  const heading = `scene ${scene.name}, ${visits.length} nodes`;
  return [heading].concat(listed.shown, listed.cursor ? `cursor ${listed.cursor}` : []).join('\n');
}

/** An engine object inside a component, such as a particle module, is cut down like the component itself. */
function simplifyPart(value: object): unknown {
  const simple = listVectors(value);
  return simple === undefined && classNameOf(value).startsWith('cc.') ? describe(value) : simple;
}

function show(owner: object, name: string): unknown {
  const [holder, key] = resolveProperty(owner, name);
  try {
    return plain(enumName(holder, key, holder[key]), { brief: true, simplify: simplifyPart });
  } catch (error) {
    return `[cannot be read: ${(error as Error).message}]`;
  }
}

/** What the Inspector would list. A build keeps the stored fields and types, but not the list itself. */
function inspectedNames(owner: object): string[] {
  const declared = declaredNames(owner);
  return propertyNames(owner).filter((name) => {
    const { visible, type } = attributesOf(owner, name);
    const listed = visible !== false && (type || declared.includes(name));
    return !HIDDEN.test(name) && (listed || declared.includes(`_${name}`));
  });
}

/** An engine object is compared with a new one. A script shows every field, and its constructor is left alone. */
function describe(owner: object, withDefaults: boolean = false): Fields {
  const className = classNameOf(owner);
  const names = inspectedNames(owner);
  if (className === 'cc.RigidBody') names.push('linearVelocity', 'angularVelocity');
  if (!/^(cc|sp|dragonBones)\./.test(className)) {
    const shown = names.concat(Object.keys(new cc.Component()));
    names.push(
      ...Object.keys(owner).filter(
        (name) => !shown.includes(name) && !shown.includes(name.replace(/^_/, '')),
      ),
    );
  }
  // A new skeleton would hold on to WebAssembly memory.
  const fresh = !withDefaults && className.startsWith('cc.') && new (owner.constructor as new () => object)();

  const fields: Fields = (owner as Fields).enabled === false ? { enabled: false } : {};
  for (const name of names) {
    const value = show(owner, name);
    if (!fresh || !same(value, show(fresh, name))) fields[name] = value;
  }
  return fields;
}

export function getNode({ node: reference, component }: GameInput<'game_query.get'>): object {
  const node = findNode(reference);
  const only = component === undefined ? undefined : findComponent(node, component);
  const fields: Fields = { id: idOf(node), path: pathOf(node) };
  const components: Fields = {};
  unrecorded(() => {
    for (const [name, usual] of only ? [] : Object.entries(NODE_DEFAULTS)) {
      const value = show(node, name);
      if (!same(value, usual)) fields[name] = value;
    }
    for (const [name, each] of namedComponents(node)) {
      if (!only || each === only) components[name] = describe(each, each === only);
    }
  });
  if (node.active && !node.activeInHierarchy) fields.activeInHierarchy = false;
  return { node: { ...fields, components, children: node.children.length || undefined } };
}

/** The first name of a path is a component, or else a property of the node. */
export function readValue(reference: string, path: string[]): unknown {
  if (/^(activeC|c)ount$/.test(String(path)))
    return matchNames(reference).filter((each) => path[0] === 'count' || each.activeInHierarchy).length;
  const node = findNode(reference);
  // A class name may hold a dot, as in sp.Skeleton.
  const classLength = [2, 1].find((length) => componentOrNone(node, path.slice(0, length).join('.'))) ?? 0;
  const className = path.slice(0, classLength || 1).join('.');
  // With a capital, it was meant as a class, and the failure should say so.
  let value: unknown = classLength > 0 || /^[A-Z]/.test(className) ? findComponent(node, className) : node;
  for (const name of path.slice(classLength)) {
    const [owner, property] = isObject(value) ? resolveProperty(value, name) : [value, name];
    value = follow(owner, [property], pathOf(node));
    if (isObject(owner)) value = enumName(owner, property, value);
  }
  return plain(value, { simplify: listVectors });
}
