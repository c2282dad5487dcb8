import { CocosDocument } from '../documents/document';
import { isJsonObject, type Json, type JsonObject } from '../json';

/** The value with each object in it replaced, inner ones first. Parts without a change are shared. */
export function mapObjects(value: Json, replace: (object: JsonObject) => JsonObject): Json {
  if (Array.isArray(value)) {
    const items = value.map((item) => mapObjects(item, replace));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isJsonObject(value)) return value;
  let result = value;
  for (const key in value) {
    const member = value[key];
    const mapped = typeof member === 'object' ? mapObjects(member, replace) : member;
    if (mapped !== member) result = { ...result, [key]: mapped };
  }
  return replace(result);
}

/** A version of the document in which each element keeps its position. */
export function withElements(document: CocosDocument, elements: readonly JsonObject[]): CocosDocument {
  if (elements.every((element, index) => element === document.elements[index])) return document;
  const after = elements as JsonObject[];
  return new CocosDocument(document.url, document.textFor(after), after);
}

/** The object with one key renamed in its place. A value that the new key already has gives way. */
export function withKeyRenamed(object: JsonObject, from: string, to: string): JsonObject {
  const entries = Object.entries(object).filter(([key]) => key !== to);
  return Object.fromEntries(entries.map(([key, value]) => [key === from ? to : key, value]));
}
