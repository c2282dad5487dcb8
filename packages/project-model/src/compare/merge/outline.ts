import { engineClass } from '../../classes/engine';
import type { CocosDocument } from '../../documents/document';
import { isFields, type SceneObject, type Value } from '../../tree/objects';
import { sameValue } from '../values';
import { isDivisible } from './entries';
import { Version, written } from './version';
import { notMerged } from './versions';
import { PLAIN, placeText } from './wording';

function valueLines(object: SceneObject, path: string[], value: Value, initial: Value): string[] {
  if (initial !== undefined && sameValue(value, initial)) return [];
  const members = Array.isArray(value) ? value.some(isFields) && value : isDivisible(value) && value;
  if (!members) {
    const name = placeText({ ...PLAIN.place(object, path), node: undefined });
    return [`  ${name} = ${JSON.stringify(PLAIN.value(value))}`];
  }
  const declared = isFields(members) ? engineClass(String(members.__type__))?.fields : undefined;
  return Object.entries(members).flatMap(([key, member]) =>
    key === '__type__' ? [] : valueLines(object, [...path, key], member, declared?.[key]?.default),
  );
}

function objectLines(version: Version, object: SceneObject): string[] {
  const [ignored, declared] = [notMerged(object), engineClass(object.type)?.fields];
  const lines = version.entriesOf(object).flatMap(({ kind, field, path, value }) => {
    const isLink = field === '_prefab' && object.owner?.root === object;
    if (ignored[field] === true || field === '__type__' || isLink) return [];
    return valueLines(
      object,
      [field, ...path],
      value,
      kind === 'member' ? declared?.[field]?.default : undefined,
    );
  });
  // Creator versions differ in the order of their keys.
  return lines.sort();
}

/**
 * A scene or prefab as lines for a text diff: each node's path, and under it one line for each value that is not the
 * default. It has no positions or ids, so an edit changes only its own lines. It needs no other file.
 */
export function outlineOf(document: CocosDocument): string[] {
  const version = new Version(document);
  version.root.key = 'root';
  return version.root
    .subtree()
    .flatMap((node) => [
      `${PLAIN.place(node, []).node}${node.removed ? ' (removed)' : ''}`,
      ...(node.instance ? [`  prefab = ${node.instance.prefabUuid}`] : []),
      ...objectLines(version, node),
      ...written(node.components).flatMap((component) => [
        `  ${PLAIN.place(component, []).component}`,
        ...objectLines(version, component),
      ]),
    ]);
}
