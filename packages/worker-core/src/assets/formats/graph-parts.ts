import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type Json, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import { engineDefaults, type PropertyInfo } from '@cocos-mcp/project-model/classes';
import { listOf } from '@cocos-mcp/project-model/documents';
import { parseString } from '../../values/parse-scalars';
import { savedValue, shownValue } from './format';

const PREFIX = 'cc.animation.';

/** An object of a graph, by its class's name in `cc.animation`. */
export function newPart(type: string, fields: JsonObject = {}): JsonObject {
  return { ...structuredClone(engineDefaults(PREFIX + type)), ...fields };
}

export function typeOf(part: Json | undefined): string {
  return String(jsonAt(part, '__type__')).replace(PREFIX, '');
}

export function partsIn(list: Json | undefined): JsonObject[] {
  return listOf(list).filter(isJsonObject);
}

/** By the name that people write: the stored field and its type. An `event` is the name of a method. */
export type Fields = Record<string, [field: string, type: PropertyInfo | 'event']>;

/** Those of the fields that the part's class has. */
export function fieldsOf(part: JsonObject, fields: Fields): Fields {
  const defaults = engineDefaults(String(part.__type__));
  return Object.fromEntries(Object.entries(fields).filter(([, [field]]) => field in defaults));
}

/** Those that are not at their default. */
export function showFields(project: Project, part: JsonObject, fields: Fields): JsonObject {
  const defaults = engineDefaults(String(part.__type__));
  const shown = Object.entries(fieldsOf(part, fields)).flatMap(([name, [field, type]]) => {
    const [value, fallback] = [part[field] ?? defaults[field], defaults[field]].map((saved) =>
      type === 'event' ? (jsonAt(saved, 'methodName') ?? '') : shownValue(project, saved, type),
    );
    return isDeepStrictEqual(value, fallback) ? [] : [[name, value]];
  });
  return Object.fromEntries(shown);
}

export function setFields(
  project: Project,
  part: JsonObject,
  fields: Fields,
  given: JsonObject,
  label: string,
): void {
  const shown = showFields(project, part, fields);
  for (const [name, [field, type]] of Object.entries(fields)) {
    const input = given[name];
    if (input === undefined || isDeepStrictEqual(input, shown[name])) continue;
    part[field] =
      type === 'event'
        ? newPart('AnimationGraphEventBinding', { methodName: parseString(input ?? '', `${label}.${name}`) })
        : savedValue(project, input, type, `${label}.${name}`);
  }
}

/** A part that is given back as it was shown keeps what the short form does not say. */
export function givenBack(
  parts: JsonObject[],
  show: (part: JsonObject) => Json,
  input: Json | undefined,
): JsonObject | undefined {
  return parts.find((part) => isDeepStrictEqual(JSON.parse(JSON.stringify(show(part))), input));
}
