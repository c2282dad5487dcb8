import { engineClass } from '../classes/engine';
import { type ElementList, indexOf, isNodeElement } from '../documents/document';
import type { Json, JsonObject } from '../json';
import type { FieldSource, Fields, SceneObject, Value } from './objects';

/** Of a script's component, which may give the names of a node's links to fields of its own. */
export const SCRIPT_STRUCTURAL_KEYS: ReadonlySet<string> = new Set([
  '__type__',
  '_objFlags',
  '__editorExtras__',
  'node',
  '__prefab',
  '_id',
  '__proto__',
]);

/** Keys that link the tree together or identify an object, as opposed to its values. */
export const STRUCTURAL_KEYS: ReadonlySet<string> = new Set([
  ...SCRIPT_STRUCTURAL_KEYS,
  '_parent',
  '_children',
  '_components',
  '_prefab',
]);

export function structuralKeysOf(type: string): ReadonlySet<string> {
  return type.startsWith('cc.') ? STRUCTURAL_KEYS : SCRIPT_STRUCTURAL_KEYS;
}

type FormerKey = readonly [name: string, formerKey: string];

interface ClassShape {
  defaults: Fields;
  formerKeys: FormerKey[];
}

/** Of engine classes only. */
const shapes = new Map<string, ClassShape>();

function shapeOf(type: string): ClassShape {
  const known = shapes.get(type);
  if (known) return known;
  const info = engineClass(type);
  const fields = Object.entries(info?.fields ?? {}).filter(([name]) => !STRUCTURAL_KEYS.has(name));
  const shape: ClassShape = {
    defaults: Object.fromEntries(fields.map(([name, field]) => [name, field.default])),
    formerKeys: fields.flatMap(([name, { formerlySerializedAs: key }]) =>
      key ? [[name, key] as const] : [],
    ),
  };
  if (info) shapes.set(type, shape);
  return shape;
}

/** Pairs of a class's renamed field and the older key that the engine reads it from. */
export function formerKeysOf(type: Value): FormerKey[] {
  return shapeOf(String(type)).formerKeys;
}

function underCurrentNames(fields: Fields, formerKeys: FormerKey[]): Fields {
  let result = fields;
  for (const [name, formerKey] of formerKeys) {
    if (!(formerKey in fields)) continue;
    const { [formerKey]: value, ...others } = result;
    result = { ...others, [name]: value };
  }
  return result;
}

export function isTreeElement(element: JsonObject): boolean {
  return isNodeElement(element) || ('node' in element && '_objFlags' in element) || '_native' in element;
}

const outsiders = new WeakMap<object, { list: ElementList; index: number }>();

/** Where the object behind an `{outsideTree}` value is written. */
export function outsiderOf(value: Value): { list: ElementList; index: number } | undefined {
  return typeof value === 'object' && value !== null ? outsiders.get(value) : undefined;
}

/** One copy of a document in a tree: knows which node or component each of its elements became. */
export class Scope implements FieldSource {
  readonly objects: (SceneObject | undefined)[] = [];
  private nested: Map<number, Value> | undefined;

  constructor(readonly list: ElementList) {}

  fieldsOf(element: JsonObject): Fields {
    const type = String(element.__type__);
    const [{ defaults, formerKeys }, structural] = [shapeOf(type), structuralKeysOf(type)];
    const fields = { ...defaults };
    for (const key in element) {
      if (!structural.has(key)) fields[key] = this.resolve(element[key]);
    }
    return underCurrentNames(fields, formerKeys);
  }

  resolve(value: Json | undefined): Value {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.resolve(item));
    const index = indexOf(value);
    return index === undefined
      ? this.resolveMembers(value)
      : (this.objects[index] ?? this.resolveNested(index));
  }

  private resolveMembers(object: JsonObject): Fields {
    let result: Fields = object;
    for (const key in object) {
      const member = object[key];
      if (typeof member !== 'object' || member === null || key === '__proto__') continue;
      if (result === object) result = { ...object };
      result[key] = this.resolve(member);
    }
    return result;
  }

  /** A node or component that is in the file but not in the tree: a leftover, or mounted on an unseen part of a model. */
  private outsider(element: JsonObject, index: number): Value {
    const node = isNodeElement(element) ? element : this.list.follow(element.node);
    const value = { outsideTree: String(node?._name ?? 'New Node') };
    outsiders.set(value, { list: this.list, index });
    return value;
  }

  private resolveNested(index: number): Value {
    const element = this.list.elements[index];
    if (!element) return null;
    this.nested ??= new Map();
    if (!this.nested.has(index)) {
      // An object that contains itself reads as null there, so that every walk over values ends.
      this.nested.set(index, null);
      this.nested.set(
        index,
        isTreeElement(element)
          ? this.outsider(element, index)
          : underCurrentNames(this.resolveMembers(element), formerKeysOf(element.__type__)),
      );
    }
    return this.nested.get(index);
  }
}
