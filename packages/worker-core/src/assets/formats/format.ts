import { didYouMean, Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, type Project } from '@cocos-mcp/project-model';
import type { ValueType } from '@cocos-mcp/project-model/classes';
import { parseJsonText } from '@cocos-mcp/project-model/documents';
import type { Value } from '@cocos-mcp/project-model/tree';
import { wrongValue } from '../../values/parse-scalars';
import { ValueParser } from '../../values/parse-value';
import { ValuePrinter } from '../../values/show-value';

/** A kind of file whose content people set as named values. */
export interface ValueFormat {
  /** Creator converts a file whose meta is older, and would misread what we write into it. */
  oldestMeta?: string;
  /** Its content is handed over as text, where that of the others is parsed JSON. */
  isText?: true;
  blank(name: string): Json;
  /** The values as people write them. */
  show(project: Project, stored: Json, url: string): JsonObject;
  /** In place of values that are too long for a reply. */
  brief?(values: JsonObject): JsonObject;
  /** The values in the pieces that a manifest names. */
  compared?(values: JsonObject): JsonObject;
  /** Checks the values, and gives the content with them in it. */
  apply(project: Project, stored: Json, values: JsonObject, url: string): Json;
}

export function storedIn(format: ValueFormat, text: string, url: string): Json {
  return format.isText ? text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') : parseJsonText(text, url);
}

export function assetHead(type: string, name: string): JsonObject {
  return { __type__: type, _name: name, _objFlags: 0, __editorExtras__: {}, _native: '' };
}

function noNodes(): never {
  throw new Refusal('INVALID_VALUE', 'An asset cannot refer to a node or a component.');
}

/** A value as people write it, in saved form. */
export function savedValue(
  project: Project,
  input: unknown,
  type: ValueType & { min?: number; max?: number },
  label: string,
  current?: Json,
): Json {
  const scope = Object.defineProperties({ project }, { tree: { get: noNodes }, holder: { get: noNodes } });
  const parser = new ValueParser(scope as ConstructorParameters<typeof ValueParser>[0]);
  const value = parser.property(input, { type, min: type.min, max: type.max }, current as Value, label);
  if (type.type === 'integer' && typeof value === 'number' && !Number.isInteger(value))
    throw wrongValue(label, 'a whole number', input);
  return value as Json;
}

export function shownValue(project: Project, saved: Json | undefined, type?: ValueType): Json {
  return new ValuePrinter(project).value(saved as Value, type) as Json;
}

export function requireKnown(given: object, known: string[], owner: string): void {
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new Refusal(
    'UNKNOWN_PROPERTY',
    `${owner} has no ${JSON.stringify(unknown)}.${didYouMean(unknown, known)}`,
    `It takes: ${known.slice(0, 60).join(', ')}.`,
  );
}

export function listed(input: Json | undefined, label: string): Json[] {
  if (Array.isArray(input)) return input;
  throw wrongValue(label, 'a list', input);
}

export function named(input: Json | undefined, label: string): [string, Json][] {
  if (isJsonObject(input)) return Object.entries(input) as [string, Json][];
  throw wrongValue(label, 'an object with each one under its name', input);
}

export function outdated(message: string): Refusal {
  return new Refusal(
    'UNREADABLE_FILE',
    message,
    'Ask the person to open the project in Creator, which upgrades it.',
  );
}

export function storedObject(stored: Json | undefined, type: string): JsonObject {
  const object = stored as JsonObject | null | undefined;
  if (
    typeof object?.__type__ === 'string' &&
    object.__type__.replace('PhysicMaterial', 'PhysicsMaterial') === type
  )
    return object;
  throw new Refusal(
    'UNREADABLE_FILE',
    `The file does not hold a ${type}.`,
    'Fix the file, or restore it with Git.',
  );
}
