// The values in a file that a script may take for a load path, or for the name of a scene, a bundle or a class.
import { engineClass } from '../classes/engine';
import { listOf } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { isJsonObject, type Json, jsonAt } from '../json';
import type { SavedText } from './kind';
import { spellingsOf } from './mentions';

/** These part values, but a file's name may hold them too, as a copy's does on Windows: `图标 - 副本`. */
const MAY_SEPARATE = /['[\]{}]|- /;

/** For JSON, CSV, XML, YAML and INI alike. UTF-16 has a zero beside each Latin letter. */
export function textsOfTable(text: string): SavedText[] {
  const values = new Set(text.replaceAll('\0', '').split(/[",;|=:\t\r\n<>]/));
  for (const cell of [...values].filter((each) => MAY_SEPARATE.test(each))) {
    for (const part of cell.split(MAY_SEPARATE)) values.add(part);
    values.add(cell.replace(/^\s*- /, ''));
  }
  return [...values]
    .flatMap((value) => (value.includes('\\') ? spellingsOf(value) : value.trim()))
    .map((value) => ({ text: value }));
}

/** Of a Tiled map's custom properties. */
export function textsOfMap(text: string): SavedText[] {
  return (text.match(/<property\s[^>]*>/g) ?? []).flatMap(textsOfTable);
}

function textsIn(value: Json | undefined, property?: string): SavedText[] {
  if (typeof value === 'string') return [{ text: value, property }];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, property));
  return Object.entries(isJsonObject(value) ? value : {}).flatMap(([key, own]) =>
    /^(__|_name$|_id$)/.test(key) ? [] : textsIn(own, key),
  );
}

/** The engine loads nothing by a node's name or a Label's text. */
function textsOfElement(element: Json): SavedText[] {
  const type = String(jsonAt(element, '__type__'));
  if (type === 'cc.AnimationClip')
    return listOf(jsonAt(element, '_events') ?? jsonAt(element, 'events')).flatMap((event) =>
      textsIn(jsonAt(event, 'params')),
    );
  if (type !== 'CCPropertyOverrideInfo')
    return type.startsWith('cc.') || engineClass(type) ? [] : textsIn(element);
  const path = String(jsonAt(element, 'propertyPath'));
  return /^_(name|string)$|customEventData$/.test(path) ? [] : textsIn(jsonAt(element, 'value'), path);
}

/** For a scene, a prefab or a clip. One with merge markers counts too. */
export function textsOfSaved(text: string, url: string): SavedText[] {
  const saved = attempt(() => parseJsonText(text, url));
  return saved instanceof ModelError ? textsOfTable(text) : [saved].flat().flatMap(textsOfElement);
}
