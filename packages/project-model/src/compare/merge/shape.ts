// What a merge takes for granted. Damage that breaks it is a conflict about the file; any other error is a bug.
import { type CocosDocument, indexOf } from '../../documents/document';
import { ModelError } from '../../errors';
import type { Json, JsonObject } from '../../json';
import { isTreeElement } from '../../tree/scope';

/** Far more than a real value has, and few enough for the call stack. */
const MAX_LEVELS = 300;
const TOO_DEEP = `a value nests deeper than ${MAX_LEVELS} levels`;

function damaged(name: string, cause: string): ModelError {
  return new ModelError('UNREADABLE_FILE', `${name} is damaged: ${cause}.`);
}

/** Refuses values that nest without end, and objects that cannot stand where a name belongs. */
export function requireSoundValues(elements: readonly JsonObject[], name: string): void {
  /** By element: the levels that it holds, its nested objects included. Zero until it is met. */
  const heights = new Uint16Array(elements.length);
  const heightAt = (index: number, depth: number): number => {
    if (heights[index] === 0) {
      // An object may contain itself.
      heights[index] = 1;
      heights[index] = heightOf(elements[index] as JsonObject, depth);
    }
    return heights[index] as number;
  };
  const heightOf = (value: JsonObject | Json[], depth: number): number => {
    if (depth > MAX_LEVELS) throw damaged(name, TOO_DEEP);
    let below = 0;
    if (Array.isArray(value)) {
      for (const item of value)
        if (typeof item === 'object' && item) below = Math.max(below, heightOf(item, depth + 1));
      return below + 1;
    }
    for (const key in value) {
      const member = value[key];
      if (key === 'toString') throw damaged(name, 'an object has a member named toString');
      if (typeof member === 'object' && member) {
        if (key === '__type__' || key === '__uuid__') throw damaged(name, `a ${key} is no text`);
        below = Math.max(below, heightOf(member, depth + 1));
      } else if (key === '__id__' && typeof member === 'number') {
        const linked = elements[member];
        if (linked && !isTreeElement(linked)) below = Math.max(below, heightAt(member, depth + 1));
      }
    }
    return below + 1;
  };
  for (const index of elements.keys()) if (heightAt(index, 0) > MAX_LEVELS) throw damaged(name, TOO_DEEP);
}

/** The root's PrefabInfo lists the instances, so a merge writes to it. */
export function requireRootInfo({ url, elements, rootIndex }: CocosDocument): void {
  const index = indexOf(elements[rootIndex]?._prefab);
  if (index === undefined) return;
  const info = elements[index];
  if (!info || isTreeElement(info)) throw damaged(url, "its root's _prefab leads to no PrefabInfo");
}
