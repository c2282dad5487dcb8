import { Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, jsonAt } from '@cocos-mcp/project-model';
import { engineClass } from '@cocos-mcp/project-model/classes';
import { indexOf, linkTo } from '@cocos-mcp/project-model/documents';
import { storedObject } from './format';

const MAX_DEPTH = 200;

function mapMembers(value: Json, map: (member: Json) => Json): Json {
  if (Array.isArray(value)) return value.map(map);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, member === undefined ? member : map(member)]),
  );
}

/** A copy of the asset with every linked object in place. Two links to one element give one object. */
export function nested(stored: Json, type: string): JsonObject {
  const elements = [stored].flat();
  const made = new Map<number, Json>();
  const follow = (value: Json, depth: number): Json => {
    if (depth > MAX_DEPTH) throw new Refusal('UNREADABLE_FILE', 'The objects of the file link in a circle.');
    const index = indexOf(value);
    if (index === undefined) return mapMembers(value, (member) => follow(member, depth + 1));
    if (!made.has(index)) made.set(index, follow(elements[index] ?? null, depth + 1));
    return made.get(index) ?? null;
  };
  return storedObject(follow(linkTo(0), 0), type);
}

/** The flat array of a file, numbered depth-first as Creator does. */
export function flattened(asset: JsonObject): Json[] {
  const elements: Json[] = [];
  const places = new Map<Json, number>();
  const place = (value: Json): Json => {
    const type = jsonAt(value, '__type__');
    const info = engineClass(String(type));
    if (type === undefined || info?.inline || info?.kind === 'value') return mapMembers(value, place);
    const index = places.get(value) ?? elements.push(null) - 1;
    if (!places.has(value)) {
      places.set(value, index);
      elements[index] = mapMembers(value, place);
    }
    return linkTo(index);
  };
  place(asset);
  return elements;
}
