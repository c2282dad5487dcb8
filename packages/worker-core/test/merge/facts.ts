// The judge of the merge tests. It reads the expanded tree, which the merge never sees.
import { isDeepStrictEqual } from 'node:util';
import { recomputedOf, withoutRecomputed } from '@cocos-mcp/project-model/components';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import { SceneComponent, SceneObject } from '@cocos-mcp/project-model/tree';

const SEPARATOR = ' ';

/**
 * Reads all that a version says, by `<object> <aspect>`, and its order of nodes. Null values are left out. A new
 * component goes by its class, as both sides may have added it.
 */
export function factReader(project, url: string, base: Buffer) {
  const treeOf = (bytes: Buffer) => project.documents.tree(new CocosDocument(url, String(bytes)));
  const known = treeOf(base);
  const nameOf = (object): string => {
    if (!(object instanceof SceneComponent) || known.byKey(object.key)) return object.key;
    const twins = object.node.components.filter(({ type, key }) => type === object.type && !known.byKey(key));
    return `${object.node.key}:${object.type}#${twins.indexOf(object)}`;
  };
  const versions = new Map();
  const read = (bytes: Buffer) => {
    const facts = {};
    const note = (name: string, value) => {
      if (value === undefined || value === null || value.removed) return;
      if (value instanceof SceneObject) facts[name] = { to: nameOf(value) };
      else if (typeof value !== 'object' || /^cc\.(Vec|Quat|Color|Size)/.test(value.__type__))
        facts[name] = value;
      else {
        if (Array.isArray(value)) facts[`${name}.length`] = value.length;
        for (const [key, member] of Object.entries(value)) note(`${name}.${key}`, member);
      }
    };
    const { root } = treeOf(bytes);
    for (const object of root.objects()) {
      const name = nameOf(object) + SEPARATOR;
      facts[`${name}holder`] = (object.node ?? object.parent)?.key ?? 'none';
      for (const [field, value] of Object.entries(object.fields))
        note(name + field, withoutRecomputed(value, recomputedOf(object)?.[field]));
    }
    return { facts, order: root.subtree().map(({ key }) => key) };
  };
  return (bytes: Buffer) => versions.get(bytes) ?? versions.set(bytes, read(bytes)).get(bytes);
}

export function changedFacts(before, after): string[] {
  return Object.keys({ ...before, ...after }).filter((fact) => !isDeepStrictEqual(before[fact], after[fact]));
}

/** Whether the sides edited one property, both moved things, or one deleted what the other's edits involve. */
export function touches(before, sides, changes: string[][]): boolean {
  const objectOf = (fact: string) => fact.split(SEPARATOR)[0];
  const propertyOf = (fact: string) => objectOf(fact) + fact.split(SEPARATOR)[1].split('.')[0];
  const involved = (index: number) =>
    changes[index].flatMap((fact) => [objectOf(fact), sides[index][fact]?.to, sides[index][fact]]);
  const deleted = (index: number) =>
    changes[index].filter((fact) => fact.endsWith(' holder') && !sides[index][fact]).map(objectOf);
  const moves = (index: number) =>
    changes[index].some((fact) => fact.endsWith(' holder') && before[fact] && sides[index][fact]);
  const properties = new Set(changes[0].map(propertyOf));
  return (
    changes[1].some((fact) => properties.has(propertyOf(fact))) ||
    (moves(0) && moves(1)) ||
    [0, 1].some((index) => deleted(index).some((object) => involved(1 - index).includes(object)))
  );
}

/** Depth-first, each element where it is first met. */
export function isInEditorOrder(bytes: Buffer): boolean {
  const elements = JSON.parse(String(bytes));
  const met = new Set([0]);
  const visit = (value) => {
    if (value === null || typeof value !== 'object' || met.has(value.__id__)) return;
    if (!('__id__' in value)) return Object.values(value).forEach(visit);
    met.add(value.__id__);
    visit(elements[value.__id__]);
  };
  visit(elements[0]);
  return [...met].every((index, place) => index === place);
}
